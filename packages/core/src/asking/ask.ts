import { uncached } from '../costs/price.ts';
import { describeCause, TierlineError } from '../errors.ts';
import { Incoming } from '../following/incoming.ts';
import { makeId } from '../log/ids.ts';
import type { Pack } from '../packing/pack.ts';
import type { ChatModel } from '../ports/chat-model.ts';
import type { Frame, Reply } from '../ports/format.ts';
import type { Exchange } from '../session/exchange.ts';
import { stateText } from '../session/prepare.ts';
import type { Recorded } from '../session/record.ts';
import type { Answer, AskInput } from './ask-types.ts';
import { logQuestion, questionOf } from './question.ts';
import { aimAt } from './quote.ts';
import { withRecovery } from './send.ts';
import { toToolCall } from './tool-call.ts';

function toAnswer(model: ChatModel, reply: Reply, { item, charge }: Recorded, pack: Pack): Answer {
  const { parts } = model.format.decode(reply.message, 'reply');
  return {
    model: model.id,
    text: parts.map((part) => (part.type === 'text' ? part.text : '')).join(''),
    calls: parts.filter((part) => part.type === 'call').map(toToolCall),
    truncated: reply.truncated === true,
    usage: charge?.usage ?? uncached(pack.tokens, item.tokens),
    cost: charge?.cost,
    item,
    pack,
  };
}

function failure(
  code: 'model_outage' | 'model_rejected',
  model: ChatModel,
  problem: string,
  cause?: unknown,
): TierlineError {
  return new TierlineError(code, `The model ${model.id} ${problem}.`, {
    fix: 'Try again, or ask another model.',
    facts: { model: model.id },
    cause,
  });
}

/** Gives the errors of a host's own chat model a type too. */
async function* eventsOf(
  model: ChatModel,
  request: Frame,
  signal: AbortSignal | undefined,
): AsyncGenerator<unknown> {
  try {
    signal?.throwIfAborted();
    yield* model.stream(request, { signal });
  } catch (cause) {
    if (TierlineError.is(cause)) throw cause;
    if (!signal?.aborted) throw failure('model_outage', model, `failed: ${describeCause(cause)}`, cause);
    const details = { fix: 'Ask again to get an answer.', facts: { model: model.id }, cause };
    throw new TierlineError('aborted', `The call to ${model.id} was aborted.`, details);
  }
}

export async function ask(exchange: Exchange, model: ChatModel, input: AskInput): Promise<Answer> {
  const { format } = model;
  const { limits } = exchange.engine.runtime.config;
  const { system, tools, sibling, signal, onText, budget, cache, oversize, aside, recall, state } = input;
  const question = questionOf(input, limits);
  // Bad state is refused before the question is logged.
  stateText(input, limits);
  const { profile, questionId } = await exchange.run(async (tx) => {
    await logQuestion(tx, question);
    const { target } = await aimAt(tx, model, input);
    return {
      profile: target.profile,
      questionId: tx.state.head ? makeId(tx.ref.key, 'item', tx.state.head) : undefined,
    };
  });

  let partialId: string | undefined;
  const attempt = async (request: Frame, pack: Pack): Promise<Answer> => {
    const collector = format.collectStream();
    const drafts = sibling ? undefined : exchange.drafting(format, collector, { pack });
    try {
      for await (const event of eventsOf(model, request, signal)) {
        collector.push(event);
        drafts?.poke();
        const text = onText ? model.textOf(event) : '';
        if (text !== '') onText?.(text);
      }
      const whole = collector.reply();
      if (whole ? whole.partial : collector.begun?.())
        throw failure('model_outage', model, 'stopped in the middle of its answer');
    } catch (error) {
      const reply = collector.reply();
      const saving = reply && exchange.record(format, { ...reply, partial: true }, { pack, sibling });
      partialId = (await saving?.catch((lost: unknown) => void exchange.report(lost)))?.item.id;
      const begun = reply ? undefined : collector.begun?.();
      if (begun)
        await exchange
          .chargeBrokenOff(format, begun.usage, { pack })
          .catch((lost: unknown) => exchange.report(lost));
      throw error;
    } finally {
      drafts?.stop();
    }
    const reply = collector.reply();
    if (!reply) throw failure('model_rejected', model, 'gave an empty answer');
    return toAnswer(model, reply, await exchange.record(format, reply, { pack, sibling }), pack);
  };

  const request = model.request({ system, tools, maxOutputTokens: profile.outputTokens }, []);
  const options = { budget, cache, oversize, aside, recall, state, profile: profile.name, isOwn: true };
  try {
    const incoming = new Incoming(format, request, limits).withoutMessages({ model: model.id });
    return await withRecovery(exchange, incoming, options, {
      attempt,
      mayRetry: () => partialId === undefined,
    });
  } catch (error) {
    if (TierlineError.is(error)) Object.assign(error.facts, { questionId }, partialId && { partialId });
    throw error;
  }
}
