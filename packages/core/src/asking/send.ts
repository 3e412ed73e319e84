import { whenClosedUnread } from '../closed-unread.ts';
import type { Incoming } from '../following/incoming.ts';
import type { Pack } from '../packing/pack.ts';
import type { Frame } from '../ports/format.ts';
import type { Exchange } from '../session/exchange.ts';
import type { Preparation } from '../session/prepare.ts';

type Attempt<Result> = (request: Frame, pack: Pack) => Result | PromiseLike<Result>;

/** Prepares and attempts a request. After an overflow that `mayRetry` allows, it does so once more. */
export async function withRecovery<Result>(
  exchange: Exchange,
  incoming: Incoming,
  options: Preparation,
  { attempt, mayRetry = () => true }: { attempt: Attempt<Result>; mayRetry?: () => boolean },
): Promise<Result> {
  for (let isRetry = false; ; isRetry = true) {
    const { request, pack } = await (isRetry
      ? exchange.prepare(incoming.withoutMessages(), { ...options, history: 'new' })
      : exchange.prepare(incoming, options));
    try {
      return await attempt(request, pack);
    } catch (error) {
      if (!(await exchange.recordError(incoming.format, error, { pack })) || isRetry || !mayRetry())
        throw error;
    }
  }
}

function isStream(result: unknown): result is AsyncIterable<unknown> {
  return typeof (result as AsyncIterable<unknown> | undefined)?.[Symbol.asyncIterator] === 'function';
}

/** Some SDK helpers refuse a request only when their stream is first read, so that is done at once. */
async function started(
  stream: AsyncIterable<unknown>,
  onFailure: (error: unknown) => Promise<unknown>,
): Promise<AsyncIterable<unknown>> {
  const iterator = stream[Symbol.asyncIterator]();
  let step = await iterator.next();
  return (async function* rest(): AsyncGenerator<unknown> {
    try {
      for (; !step.done; step = await iterator.next()) yield step.value;
    } catch (error) {
      await onFailure(error);
      throw error;
    } finally {
      if (!step.done) await iterator.return?.();
    }
  })();
}

export async function send(
  exchange: Exchange,
  incoming: Incoming,
  call: Attempt<unknown>,
  options: Preparation,
): Promise<unknown> {
  const { format } = incoming;
  const { result, pack } = await withRecovery(exchange, incoming, options, {
    async attempt(request, pack) {
      const given = await call(request, pack);
      // Too late for a retry, an overflow still teaches the next request.
      const learn = (error: unknown): Promise<unknown> =>
        exchange.recordError(format, error, { pack }).catch((failure: unknown) => exchange.report(failure));
      return { pack, result: isStream(given) ? await started(given, learn) : given };
    },
  });
  if (isStream(result)) {
    const recorded = exchange.recordStream(format, result, { pack });
    // The first event is here already, and reading it has the call recorded and charged.
    return whenClosedUnread(recorded, () => recorded.next().then(() => recorded.return()));
  }
  await exchange.record(format, format.readReply(result), { pack });
  return result;
}
