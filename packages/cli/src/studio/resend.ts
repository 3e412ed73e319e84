import {
  type Answer,
  type Format,
  type Pack,
  type Session,
  type Tierline,
  TierlineError,
} from '@tierline/core';
import type { Router } from '@tierline/providers';
import { memoryStore } from '@tierline/store-memory';
import type { Resent } from '@tierline/studio';
import { BOUNDLESS_BUDGET } from '../billing/history-ruler.ts';
import { FORMATS, findFormatName } from '../input/formats.ts';
import { withTierline } from '../playback/engine.ts';
import { neutralTools } from './neutral-tools.ts';
import { packOf } from './pack-numbers.ts';
import type { Settings } from './settings.ts';

/** The fields whose meaning goes with the request, under any vendor's name. */
const CARRIED =
  /^(model|messages|input|contents|system|instructions|system_?instruction|tools|stream.*|max_?\w*tokens|cache_control|config|generation_?config)$/i;

interface Means extends Pick<Settings, 'engine'> {
  readonly tierline: Tierline;
  readonly router: Router;
}

interface Order {
  readonly session: Session;
  readonly packId: string;
  readonly model: string;
  readonly signal: AbortSignal;
}

function formatOf({ format }: Pack): Format {
  const name = findFormatName(format);
  if (name) return FORMATS[name];
  throw new TierlineError('invalid_request', `The Studio cannot read the format ${JSON.stringify(format)}.`, {
    fix: 'Send it from the program that has this format.',
  });
}

/** What the tightest limit still allows. Throws `spending_limit` when that is nothing. */
async function allowance({ tierline, engine }: Means, session: Session): Promise<number | undefined> {
  const { project, spendingLimit = engine.spending?.session } = await session.info();
  const left: number[] = [];
  if (spendingLimit !== undefined) left.push(spendingLimit - (await session.costs()).cost);
  if (project !== undefined && engine.spending?.project !== undefined)
    left.push(engine.spending.project - (await tierline.costs({ owner: session.owner, project })).cost);
  if (left.every((dollars) => dollars > 0)) return left.length > 0 ? Math.min(...left) : undefined;
  throw overLimit();
}

function overLimit(): TierlineError {
  return new TierlineError(
    'spending_limit',
    'This request would pass the spending limit of its session or project.',
    {
      fix: 'Raise the limit, or use a cheaper model.',
    },
  );
}

function changesIn(
  request: Readonly<Record<string, unknown>>,
  leftOut: number,
  from: Pack,
  { pack, truncated }: Answer,
): string[] {
  const fields = { ...request, ...Object(request.config), ...Object(request.generationConfig) };
  const settings = Object.keys(fields).filter((field) => !CARRIED.test(field));
  return [
    pack.format !== from.format && `It was translated from ${from.format} to ${pack.format}.`,
    pack.compaction &&
      `It was compacted to fit this model's budget of ${pack.budget.toLocaleString('en')} tokens.`,
    pack.items.some(({ form }) => form === 'clipped') &&
      'A message that was too long for this model was clipped.',
    settings.length > 0 && `These settings were left out: ${settings.join(', ')}.`,
    leftOut > 0 && `Built-in tools and output schemas were left out: ${leftOut}.`,
    ...pack.repairs,
    truncated && 'The answer stopped at the output limit.',
  ].filter((change) => typeof change === 'string');
}

/** Asks another model what a stored request asked. It happens in a scratch session, and only the charge is kept. */
export async function resend(means: Means, order: Order): Promise<Resent> {
  const { session, packId, model, signal } = order;
  const pack = await packOf(session, packId);
  const format = formatOf(pack);
  const request = await means.tierline.replay(pack.id, { owner: session.owner });
  const { system, tools: given, maxOutputTokens } = format.split(request);
  const { tools, leftOut } = neutralTools(given);
  const spendingLimit = await allowance(means, session);
  const { models, limits, tokenizer } = means.engine;

  const ask = async (engine: Tierline): Promise<Resent> => {
    const scratch = await engine.session('resend');
    await scratch.prepare(format, request, { budget: BOUNDLESS_BUDGET, cache: false, recall: false });
    await scratch.update({ spendingLimit });
    const startedAt = performance.now();
    try {
      const answer = await means.router.ask(scratch, {
        models: [model],
        system: system.join('\n\n') || undefined,
        tools,
        maxOutputTokens,
        signal,
        // A write to the cache costs extra, and nothing would read it.
        cache: false,
        recall: false,
        oversize: 'clip',
      });
      const { usage, cost, item } = answer;
      const durationMs = Math.round(performance.now() - startedAt);
      return {
        model,
        text: item.text,
        usage,
        cost,
        durationMs,
        changes: changesIn(request, leftOut, pack, answer),
      };
    } catch (error) {
      throw TierlineError.is(error, 'spending_limit') ? overLimit() : error;
    } finally {
      // An answer that broke off is paid for too.
      for await (const { usage, cost, estimated } of scratch.charges())
        await session.charge({ model, usage, cost, estimated });
    }
  };
  // It is compacted only if it does not fit at all.
  return withTierline(memoryStore(), ask, { models, limits, tokenizer, compaction: { trigger: 1 } });
}
