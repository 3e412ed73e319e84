import {
  type Answer,
  type AskInput,
  type ChatModel,
  type Quote,
  type Session,
  type Tierline,
  TierlineError,
} from '@tierline/core';
import type { Asker } from '../agent-types.ts';

const SCRATCH_AGENT = 'tierline-bulk';

/** An aside never calls the summarizer, and a cache that nothing reads would only cost more. */
const ALONE: AskInput = { profile: 'bulk', aside: true, recall: false, cache: false };

export interface Payer {
  readonly tierline: Tierline;
  readonly session: Session;
  /** The job's own. */
  readonly key: string;
  onCost(cost: number): void;
}

export async function deleteLanes({ tierline, session, key }: Payer, count: number): Promise<void> {
  const scope = { agent: SCRATCH_AGENT, owner: session.owner };
  for (let index = 0; index < count; index++)
    await (await tierline.findSession(`${key}-${index}`, scope))?.delete();
}

/**
 * Makes one request at a time in a scratch session that is emptied after each, so that it is fitted, valid and
 * stored as any other, and sees nothing of the conversation. The job's session pays, within its limits.
 */
export class Lane {
  private constructor(
    private readonly payer: Payer,
    private readonly scratch: Session,
    private charges: number,
  ) {}

  static async open(payer: Payer, index: number): Promise<Lane> {
    const scratch = await payer.tierline.session(`${payer.key}-${index}`, {
      agent: SCRATCH_AGENT,
      owner: payer.session.owner,
      billed: false,
      spendingLimit: Number.MAX_SAFE_INTEGER,
    });
    await scratch.archive();
    await scratch.reset();
    return new Lane(payer, scratch, (await scratch.costs()).calls);
  }

  quote(model: ChatModel, input: AskInput): Promise<Quote> {
    return this.scratch.quote(model, { ...ALONE, ...input });
  }

  /** The model that an asker would try first. None is called. */
  async firstChoice(model: ChatModel | Asker, input: AskInput): Promise<ChatModel> {
    if (!('ask' in model)) return model;
    let chosen: ChatModel | undefined;
    const ask = async (candidate: ChatModel): Promise<never> => {
      chosen ??= candidate;
      throw new TierlineError('aborted', 'No model was called.', { fix: 'Ask again.' });
    };
    await model.ask({ ...this.scratch, ask }, { ...ALONE, ...input }).catch((error: unknown) => {
      if (!chosen) throw error;
    });
    if (chosen) return chosen;
    throw new TierlineError('invalid_option', 'options.model did not ask the session that it was given.', {
      fix: 'Give a chat model, the router, or an asker that calls session.ask.',
      facts: { path: 'options.model' },
    });
  }

  async ask(model: ChatModel | Asker, given: AskInput): Promise<Answer> {
    const input = { ...ALONE, ...given };
    const ask: Session['ask'] = (chosen, tailored = {}) => this.askPaying(chosen, tailored);
    try {
      return await ('ask' in model ? model.ask({ ...this.scratch, ask }, input) : ask(model, input));
    } finally {
      await this.scratch.reset();
    }
  }

  private async askPaying(model: ChatModel, input: AskInput): Promise<Answer> {
    const { session, onCost } = this.payer;
    await this.admit(model, input);
    try {
      return await this.scratch.ask(model, input);
    } finally {
      // A call that broke off is charged too.
      for await (const { at: _, purpose, packId, ...call } of this.scratch.charges({ after: this.charges })) {
        await session.charge(call);
        this.charges++;
        onCost(call.cost ?? 0);
      }
    }
  }

  private async admit(model: ChatModel, input: AskInput): Promise<void> {
    const { tokens, budget, cost = 0 } = await this.scratch.quote(model, input);
    if (tokens > budget) {
      throw new TierlineError(
        'budget_too_small',
        `The request needs ${tokens} tokens, but the budget for ${model.id} is ${budget}.`,
        { fix: 'Run the job again with a larger budget.', facts: { budget, required: tokens } },
      );
    }
    const { remaining } = await this.payer.session.quote(model, { budget, recall: false });
    if (remaining === undefined || (remaining > 0 && cost <= remaining)) return;
    throw new TierlineError(
      'spending_limit',
      `The spending limit leaves $${remaining.toFixed(4)}, and the next request could cost $${cost.toFixed(4)}.`,
      { fix: 'Raise the limit, and run the job again.', facts: { remaining, estimate: cost } },
    );
  }
}
