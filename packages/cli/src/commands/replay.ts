import { join } from 'node:path';
import type { Store, Tierline } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { sqliteStore } from '@tierline/store-sqlite';
import type { Command } from 'commander';
import { isPostgres } from '../database/location.ts';
import { withDatabase } from '../database/open-database.ts';
import { sourceName } from '../input/read-source.ts';
import { readTranscript, type Transcript } from '../input/transcript.ts';
import { checkLimits, withTierline } from '../playback/engine.ts';
import { playTurns, turnEnds } from '../playback/play.ts';
import { type ReplayReport, replayTranscript } from '../playback/replay-report.ts';
import { withScratchFolder } from '../playback/scratch-folder.ts';
import { SAMPLE_BUDGET, sampleTranscript } from '../sample/sample.ts';
import { withProgressBar } from '../terminal/progress-bar.ts';
import { type Io, printNote, printResult } from '../terminal/terminal.ts';
import { shellWord } from '../terminal/text.ts';
import { drawReplay, type ReplayResult } from '../views/replay-view.ts';
import {
  addConversationOptions,
  budgetOption,
  type ConversationOptions,
  FILE_HELP,
  parseName,
  usageError,
  warnOfInexactNumber,
} from './options.ts';

interface ReplayFlags extends ConversationOptions {
  readonly db?: string;
  readonly json?: boolean;
  readonly sample?: boolean;
}

interface Job {
  readonly transcript: Transcript;
  readonly flags: ReplayFlags;
  readonly io: Io;
}

function play(
  tierline: Tierline,
  { transcript, flags: { budget, oversize }, io }: Job,
): Promise<ReplayReport> {
  return withProgressBar(io, { label: 'Replaying', total: turnEnds(transcript).length }, (onProgress) =>
    replayTranscript(tierline, transcript, {
      history: 'new',
      budget,
      oversize,
      onTurn: ({ turn }) => onProgress(turn),
    }),
  );
}

const replayOn = (store: Store, job: Job): Promise<ReplayReport> =>
  withTierline(store, (tierline) => play(tierline, job));

/** A budget can prove too small at any turn, and by then a database must not have been touched. */
function rehearse({ transcript, flags: { budget, oversize }, io }: Job): Promise<void> {
  return withProgressBar(io, { label: 'Checking', total: turnEnds(transcript).length }, (onProgress) =>
    withTierline(memoryStore(), async (tierline) => {
      const session = await tierline.session('rehearsal', { budget });
      for await (const { turn } of playTurns(session, transcript, { history: 'new', oversize }))
        onProgress(turn);
    }),
  );
}

async function replay(job: Job): Promise<ReplayReport> {
  const { db, sample } = job.flags;
  if (db !== undefined) {
    await rehearse(job);
    return withDatabase({ db }, job.io, ({ tierline }) => play(tierline, job));
  }
  if (sample) return withScratchFolder((folder) => replayOn(sqliteStore(join(folder, 'sample.db')), job));
  return replayOn(memoryStore(), job);
}

function explainCommand({ turns }: ReplayReport, db: string, env: Io['env']): string {
  // In a checkout there is no `tierline` on the path.
  const isNpmStart = env.npm_package_name === 'tierline' && env.npm_lifecycle_event === 'start';
  const packId = shellWord(turns.at(-1)?.packId ?? '');
  return `${isNpmStart ? 'npm start --' : 'tierline'} explain ${packId} --db ${shellWord(db)}`;
}

async function runReplay(file: string | undefined, flags: ReplayFlags, io: Io): Promise<void> {
  const synthetic = flags.sample === true;
  if (flags.db !== undefined && isPostgres(flags.db))
    throw usageError('replay keeps its log only in SQLite.', 'Give --db a file.');
  if (synthetic === (file !== undefined)) {
    throw usageError('replay takes either a file or --sample.', 'See tierline replay --help.');
  }
  const transcript =
    file === undefined ? sampleTranscript(flags.model) : await readTranscript(file, io.stdin, flags);
  checkLimits(transcript);
  const budget = flags.budget ?? (synthetic ? SAMPLE_BUDGET : undefined);
  const report = await replay({ transcript, flags: { ...flags, budget }, io });
  const result: ReplayResult = {
    source: file === undefined ? 'the synthetic sample (a made-up coding-agent run)' : sourceName(file),
    synthetic,
    store: synthetic || flags.db !== undefined ? 'sqlite' : 'memory',
    explainCommand: flags.db === undefined ? null : explainCommand(report, flags.db, io.env),
    ...report,
  };
  warnOfInexactNumber(transcript, io);
  for (const { turn, code, message } of report.warnings)
    printNote(io, `Warning at turn ${turn} (${code}): ${message}`);
  printResult(io, result, flags.json ? 'json' : drawReplay);
}

export function addReplayCommand(program: Command, io: Io): void {
  const command = program
    .command('replay')
    .description('play a conversation turn by turn, and chart what is sent and billed')
    .argument('[file]', FILE_HELP)
    .option('--sample', 'play a synthetic coding-agent run on SQLite, at a budget of 32,000')
    .addOption(budgetOption())
    .option('--db <file>', 'keep the log and the packs in this SQLite database', parseName)
    .option('--json', 'print one JSON document');
  addConversationOptions(command, 'clip').action((file: string | undefined, flags: ReplayFlags) =>
    runReplay(file, flags, io),
  );
}
