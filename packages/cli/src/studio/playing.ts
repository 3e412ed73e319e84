import type { Format, Tierline } from '@tierline/core';
import type { Bill } from '../billing/prompt-cache.ts';
import type { Transcript } from '../input/transcript.ts';
import { checkLimits } from '../playback/engine.ts';
import { replayTranscript } from '../playback/replay-report.ts';
import { type Simulated, saveSimulated } from './simulated.ts';

export interface Playing {
  readonly sessionId: string;
  readonly name: string;
  readonly budget: number | undefined;
}

/** A last reply is recorded, and so charged, though nobody paid for it. */
function unpriced(transcript: Transcript): Transcript {
  const describe: Format['describe'] = (model) => {
    const info = transcript.format.describe(model);
    return info && { ...info, prices: { input: 0, output: 0 } };
  };
  return { ...transcript, format: { ...transcript.format, describe } };
}

/** Of the input alone. A scratch session prices it, by the engine's own rules. */
async function simulate(
  tierline: Tierline,
  { format, model = '' }: Transcript,
  bills: readonly Bill[],
): Promise<Simulated[]> {
  const till = await tierline.session('till', { agent: 'prices' });
  const figures: Simulated[] = [];
  for (const { tokens, readTokens, writtenTokens } of bills) {
    const usage = {
      inputTokens: tokens,
      outputTokens: 0,
      cacheReadTokens: readTokens,
      cacheWriteTokens: writtenTokens,
    };
    const cost = model ? (await till.charge({ model, format, usage })).cost : undefined;
    figures.push({ cachedShare: readTokens / (tokens || 1), cost });
  }
  return figures;
}

/**
 * Plays a transcript on a scratch engine, and gives its session as an export. So a database gets all of it or
 * nothing, and no summarizer is paid.
 */
export async function playForExport(
  tierline: Tierline,
  transcript: Transcript,
  { sessionId, name, budget }: Playing,
): Promise<{ readonly pieces: AsyncIterable<string>; readonly warnings: string[] }> {
  checkLimits(transcript);
  const bills: Bill[] = [];
  const { warnings } = await replayTranscript(tierline, unpriced(transcript), {
    sessionId,
    budget,
    history: 'new',
    oversize: 'clip',
    onTurn: (_turn, bill) => bills.push(bill),
  });
  const session = await tierline.session(sessionId);
  await saveSimulated(session, await simulate(tierline, transcript, bills));
  await session.rename(name);
  await session.close();
  const inexact = transcript.inexactNumber ? [`The number ${transcript.inexactNumber}.`] : [];
  return {
    pieces: session.export(),
    warnings: [...inexact, ...warnings.map(({ turn, message }) => `At turn ${turn}: ${message}`)],
  };
}
