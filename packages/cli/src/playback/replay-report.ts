import { randomUUID } from 'node:crypto';
import type { Compaction, Tierline } from '@tierline/core';
import { type Bills, Comparison } from '../billing/comparison.ts';
import { type Bill, type CacheRules, cachedShare, type Prices, pricesOf } from '../billing/prompt-cache.ts';
import type { FormatName } from '../input/formats.ts';
import type { Transcript } from '../input/transcript.ts';
import { type PlayedTurn, type PlayOptions, playTurns } from './play.ts';

export interface TurnReport {
  readonly turn: number;
  readonly packId: string;
  /** How many of the transcript's messages lie before the reply. */
  readonly messages: number;
  readonly tokens: number;
  readonly cachedTokens: number;
  /** What the whole history would have taken. */
  readonly historyTokens: number;
  readonly compacted: boolean;
  readonly repairs: number;
}

export type CompactionReport = { readonly turn: number } & Pick<
  Compaction,
  'id' | 'trigger' | 'method' | 'tokensBefore' | 'tokensAfter' | 'durationMs'
>;

export interface WarningReport {
  /** The first turn that gave it. */
  readonly turn: number;
  readonly code: string;
  readonly message: string;
}

export interface ReplayReport {
  readonly sessionId: string;
  readonly format: FormatName;
  readonly model: string | null;
  readonly messages: number;
  readonly budget: number;
  readonly turns: readonly TurnReport[];
  readonly compactions: readonly CompactionReport[];
  readonly cachedShare: number;
  readonly bills: Bills;
  readonly cache: CacheRules & { readonly simulated: true; readonly prices: Prices };
  readonly warnings: readonly WarningReport[];
}

export interface ReplayOptions extends PlayOptions {
  readonly budget: number | undefined;
  /** Default: a new one. */
  readonly sessionId?: string | undefined;
  readonly onTurn: (turn: PlayedTurn, bill: Bill) => void;
}

function reportCompaction(turn: number, compaction: Compaction): CompactionReport {
  const { id, trigger, method, tokensBefore, tokensAfter, durationMs } = compaction;
  return { turn, id, trigger, method, tokensBefore, tokensAfter, durationMs };
}

/** Plays a transcript in a session of its own, and bills every request. */
export async function replayTranscript(
  tierline: Tierline,
  transcript: Transcript,
  { budget, onTurn, sessionId = `replay-${randomUUID()}`, ...play }: ReplayOptions,
): Promise<ReplayReport> {
  const comparison = new Comparison(transcript);
  const turns: TurnReport[] = [];
  const compactions: CompactionReport[] = [];
  const warnings = new Map<string, WarningReport>();
  let budgetUsed = 0;
  const stopListening = tierline.on('warning', ({ code, message }) => {
    if (!warnings.has(message)) warnings.set(message, { turn: turns.length + 1, code, message });
  });
  try {
    const session = await tierline.session(sessionId, { budget });
    for await (const played of playTurns(session, transcript, play)) {
      const { turn, messages, pack } = played;
      const { bill, historyTokens } = comparison.add(played);
      const compaction = pack.compaction?.id === compactions.at(-1)?.id ? undefined : pack.compaction;
      if (compaction) compactions.push(reportCompaction(turn, compaction));
      turns.push({
        turn,
        packId: pack.id,
        messages,
        tokens: pack.tokens,
        cachedTokens: bill.readTokens,
        historyTokens,
        compacted: compaction !== undefined,
        repairs: pack.repairs.length,
      });
      budgetUsed = pack.budget;
      onTurn(played, bill);
    }
    return {
      sessionId: session.id,
      format: transcript.formatName,
      model: transcript.model ?? null,
      messages: transcript.request.messages.length,
      budget: budgetUsed,
      turns,
      compactions,
      cachedShare: cachedShare(comparison.bills.tierline),
      bills: comparison.bills,
      cache: { simulated: true, prices: pricesOf(comparison.rules), ...comparison.rules },
      warnings: [...warnings.values()],
    };
  } finally {
    stopListening();
  }
}
