import type { Command } from 'commander';
import { requireDatabase } from '../database/open-database.ts';
import { type Io, printResult } from '../terminal/terminal.ts';
import { drawHits } from '../views/hits-view.ts';
import { parseCount } from './options.ts';
import { addProjectOptions, type ProjectFlags, withProject } from './project-options.ts';

interface SearchFlags extends ProjectFlags {
  readonly limit?: number;
  readonly budget?: number;
  readonly full?: boolean;
}

async function runSearch(query: string, flags: SearchFlags, io: Io): Promise<void> {
  const { db, project, budget, limit, full, json } = flags;
  await requireDatabase(db, 'Run tierline add first, or name one with --db.');
  const hits = await withProject(flags, io, (opened) => opened.search(query, { limit, budget }));
  printResult(io, { project, query, hits }, json ? 'json' : (found, screen) => drawHits(found, screen, full));
}

export function addSearchCommand(program: Command, io: Io): void {
  const command = program
    .command('search')
    .description("search a project's files, memories and conversations")
    .argument('<query...>', 'any words; put -- before a query that starts with a dash')
    .option('--limit <number>', 'the most hits (default: 10, unless --budget is given)', parseCount)
    .option('--budget <tokens>', 'as many hits as fit this many tokens', parseCount)
    .option('--full', 'print the whole of each hit');
  addProjectOptions(command).action((words: string[], flags: SearchFlags) =>
    runSearch(words.join(' '), flags, io),
  );
}
