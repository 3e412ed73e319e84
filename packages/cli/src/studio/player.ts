// The program that plays an uploaded transcript: the file on standard input, and an export on standard output.
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { TierlineError } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { decodeText } from '../input/decode-text.ts';
import { parseTranscript } from '../input/transcript.ts';
import { withTierline } from '../playback/engine.ts';
import { problemOf } from '../problem.ts';
import type { Verdict } from './player-process.ts';
import { type Playing, playForExport } from './playing.ts';

const tell = (verdict: Verdict): Promise<unknown> => new Promise((sent) => process.send?.(verdict, sent));

async function play(playing: Playing): Promise<void> {
  const source = JSON.stringify(playing.name);
  const transcript = parseTranscript(decodeText(await buffer(process.stdin), source), source);
  await withTierline(memoryStore(), async (tierline) => {
    const { pieces, warnings } = await playForExport(tierline, transcript, playing);
    await tell({ warnings });
    await pipeline(pieces, process.stdout);
  });
}

// The Studio has gone.
process.on('disconnect', () => process.exit());
process.channel?.unref();

play(JSON.parse(process.argv[2] ?? '')).catch((error: unknown) => {
  if (!TierlineError.is(error)) throw error;
  return tell({ failure: { code: error.code, problem: problemOf(error), fix: error.fix } });
});
