import { stat } from 'node:fs/promises';
import { type Pack, type Tierline, TierlineError } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { type Command, Option } from 'commander';
import { withDatabase } from '../database/open-database.ts';
import { readTranscript } from '../input/transcript.ts';
import { checkLimits, withTierline } from '../playback/engine.ts';
import { playTurns, turnEnds } from '../playback/play.ts';
import { withProgressBar } from '../terminal/progress-bar.ts';
import { type Io, printNote, printResult } from '../terminal/terminal.ts';
import { plural } from '../terminal/text.ts';
import { drawExplanation, drawPack } from '../views/pack-view.ts';
import {
  addConversationOptions,
  budgetOption,
  type ConversationOptions,
  parseCount,
  parseName,
  usageError,
  warnOfInexactNumber,
} from './options.ts';

interface ExplainFlags extends ConversationOptions {
  readonly db?: string;
  readonly item?: string;
  readonly turn?: number;
  readonly json?: boolean;
}

/** Stubs and summaries name an item by its number. Its id is that number after the session's key. */
function itemIdOf(item: string, packId: string): string {
  const number = /^#?(\d+)$/.exec(item)?.[1];
  return number === undefined ? item : packId.slice(0, packId.lastIndexOf('.') + 1) + number;
}

async function printPack(
  tierline: Tierline,
  packId: string,
  { item, json }: ExplainFlags,
  io: Io,
): Promise<void> {
  if (item === undefined) printResult<Pack>(io, await tierline.pack(packId), json ? 'json' : drawPack);
  else
    printResult(io, await tierline.explain(packId, itemIdOf(item, packId)), json ? 'json' : drawExplanation);
}

async function explainFile(file: string, flags: ExplainFlags, io: Io): Promise<void> {
  const transcript = await readTranscript(file, io.stdin, flags);
  checkLimits(transcript);
  const turns = turnEnds(transcript).length;
  const { budget, oversize, turn: wanted = turns } = flags;
  if (wanted > turns) {
    throw usageError(
      `There is no turn ${wanted}: the conversation has ${plural(turns, 'turn')}.`,
      'Lower --turn.',
    );
  }
  const explain = async (tierline: Tierline): Promise<void> => {
    const warnings = new Map<string, string>();
    tierline.on('warning', ({ code, message }) => warnings.set(code, message));
    const session = await tierline.session('explain', { budget });
    let packId = '';
    await withProgressBar(io, { label: 'Replaying', total: wanted }, async (onProgress) => {
      for await (const { turn, pack } of playTurns(session, transcript, { history: 'new', oversize })) {
        packId = pack.id;
        onProgress(turn);
        if (turn === wanted) break;
      }
    });
    await printPack(tierline, packId, flags, io);
    warnOfInexactNumber(transcript, io);
    for (const [code, message] of warnings) printNote(io, `Warning (${code}): ${message}`);
  };
  // With a fixed key, an id from one run can be given to --item in the next.
  await withTierline(memoryStore(), explain, { newKey: () => 'file' });
}

/** A store would take an empty file for a new database, and write its tables into it. */
async function refuseEmptyFile(db: string): Promise<void> {
  const stats = await stat(db).catch(() => undefined);
  if (!stats?.isFile() || stats.size > 0) return;
  throw new TierlineError('store_foreign', `Cannot use the database ${JSON.stringify(db)}: it is empty.`, {
    fix: 'Check the path.',
  });
}

async function runExplain(target: string, flags: ExplainFlags, io: Io): Promise<void> {
  if (flags.db === undefined) return explainFile(target, flags, io);
  await refuseEmptyFile(flags.db);
  await withDatabase({ db: flags.db, mustExist: true }, io, ({ tierline }) =>
    printPack(tierline, target, flags, io),
  );
}

export function addExplainCommand(program: Command, io: Io): void {
  const db = new Option('--db <file>', 'the SQLite database that holds the pack')
    .argParser(parseName)
    .conflicts(['budget', 'turn', 'format', 'model', 'oversize']);
  const command = program
    .command('explain')
    .description('show what a request holds and leaves out, and why')
    .argument('<pack-or-file>', 'with --db, the id of a stored pack; without, a conversation as for replay')
    .addOption(db)
    .option(
      '--item <id>',
      'explain one item, by id or number, whether it is in the request or not',
      parseName,
    )
    .addOption(budgetOption())
    .option('--turn <number>', 'the turn of the conversation, from 1 (default: the last)', parseCount)
    .option('--json', 'print one JSON document');
  addConversationOptions(command, 'clip').action((target: string, flags: ExplainFlags) =>
    runExplain(target, flags, io),
  );
}
