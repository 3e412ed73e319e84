import { type Answer, type AskInput, type ChatModel, type Session, TierlineError } from '@tierline/core';
import { type Bill, complete } from '../chat/complete.ts';
import { overLimit } from './admission.ts';
import { greatestCost } from './candidate.ts';
import { isAmong, OF_ONE_MODEL, toFailure, UNAVAILABLE } from './failures.ts';
import type { Health } from './health.ts';
import { type Exhibit, exhibitsOf, fitPrompt, JUDGE_SYSTEM } from './judge-prompt.ts';
import { tailor } from './tailoring.ts';
import type { ModelFailure } from './types.ts';
import { readVerdict, type Verdict } from './verdict.ts';

/** Enough for the verdict of a model that does not think first. */
const VERDICT_TOKENS = 1024;
const CHARACTERS_A_TOKEN = 4;

export interface Judgement {
  readonly verdict?: Verdict;
  readonly failure?: ModelFailure;
  readonly cost: number | undefined;
}

interface Hearing {
  readonly session: Session;
  readonly judge: ChatModel;
  readonly signal: AbortSignal | undefined;
  readonly exhibits: readonly Exhibit[];
  /** Collects one for each call, failed ones included. */
  readonly bills: Bill[];
}

/** The judge's reply. After an overflow it tries once more, with half of the prompt. */
async function hear(hearing: Hearing, ceiling?: number): Promise<string> {
  const { session, judge, signal, exhibits, bills } = hearing;
  const { quote: roomy } = await tailor(session, judge, { profile: 'simple' });
  const isPlain = roomy.info.reasoning === false && roomy.profile.outputTokens > VERDICT_TOKENS;
  const quote = isPlain ? { ...roomy, profile: { ...roomy.profile, outputTokens: VERDICT_TOKENS } } : roomy;
  const maxOutputTokens = quote.profile.outputTokens;
  const { prompt, tokens } = fitPrompt(judge, exhibits, { budget: ceiling ?? quote.budget, maxOutputTokens });
  const cost = greatestCost(judge, quote, tokens);
  if (
    quote.remaining !== undefined &&
    (cost > quote.remaining || (!quote.info.prices && quote.remaining === 0))
  ) {
    throw overLimit(judge.id, cost, quote.remaining);
  }

  try {
    const { text } = await complete(judge, {
      system: JUDGE_SYSTEM,
      prompt,
      maxOutputTokens,
      signal,
      tokens,
      count: ({ length }) => Math.ceil(length / CHARACTERS_A_TOKEN),
      onBill: (bill) => bills.push(bill),
    });
    return text;
  } catch (cause) {
    if (ceiling === undefined && TierlineError.is(cause, 'model_overflow')) {
      return hear(hearing, Math.ceil(tokens / 2));
    }
    if (TierlineError.is(cause)) throw cause;
    // A host's own chat model may throw anything.
    const [code, problem] = signal?.aborted
      ? (['aborted', 'was aborted'] as const)
      : (['model_outage', 'failed'] as const);
    throw new TierlineError(code, `The call to the judge ${judge.id} ${problem}.`, {
      fix: 'Ask again.',
      cause,
    });
  }
}

function unreadable(judge: ChatModel): TierlineError {
  return new TierlineError('invalid_reply', `The verdict of the judge ${judge.id} names no single answer.`, {
    fix: 'Use a judge that can write JSON.',
  });
}

/** Has the judge pick an answer, and charges the session for it. Throws only what is no fault of the judge. */
export async function askJudge(
  { session, judge, health }: { session: Session; judge: ChatModel; health: Health },
  answers: readonly Answer[],
  { system, signal }: Pick<AskInput, 'system' | 'signal'>,
): Promise<Judgement> {
  const refusal = health.refusal(judge);
  if (refusal) return { failure: toFailure({ model: judge.id, error: refusal }), cost: undefined };

  const bills: Bill[] = [];
  const exhibits = await exhibitsOf(session, answers, system);
  let outcome: Omit<Judgement, 'cost'>;
  let cost: number | undefined;
  try {
    const verdict = readVerdict(await hear({ session, judge, signal, exhibits, bills }), answers.length);
    outcome = verdict ? { verdict } : { failure: toFailure({ model: judge.id, error: unreadable(judge) }) };
  } catch (error) {
    if (!isAmong(OF_ONE_MODEL, error)) throw error;
    if (UNAVAILABLE.includes(error.code)) health.failed(judge, error);
    outcome = { failure: toFailure({ model: judge.id, error }) };
  } finally {
    for (const bill of bills) {
      const charge = await session.charge({ model: judge.id, format: judge.format, ...bill });
      if (charge.cost !== undefined) cost = (cost ?? 0) + charge.cost;
    }
  }
  return { ...outcome, cost };
}
