import type { ExportOptions } from '@tierline/core';
import { reviveDates } from './dates.ts';
import { brokeOff } from './errors.ts';
import type { Method, Query, Sending, Transport } from './transport.ts';

const WHOLE_LIST_PAGE = 1000;

/** A place on the server: its path, and the query that says whose it is. */
export class Resource {
  constructor(
    readonly transport: Transport,
    readonly path: string,
    readonly scope: Query = {},
  ) {}

  /** The response, with its body unread. */
  send(method: Method, path: string, sending: Sending = {}): Promise<Response> {
    return this.transport.send(method, this.path + path, this.scoped(sending));
  }

  /** The answer as it was parsed. */
  untouched<Result>(method: Method, path: string, sending: Sending = {}): Promise<Result> {
    return this.transport.json(method, this.path + path, this.scoped(sending));
  }

  async call<Result>(method: Method, path: string, sending?: Sending): Promise<Result> {
    return reviveDates(await this.untouched<Result>(method, path, sending));
  }

  /** One field of the answer. */
  async field<Result>(field: string, method: Method, path: string, sending?: Sending): Promise<Result> {
    return (await this.call<Record<string, unknown>>(method, path, sending))[field] as Result;
  }

  /** Fetches a page when the one before has been used up. */
  async *list<Value>(
    field: string,
    path: string,
    query: Query = {},
    revive = reviveDates,
  ): AsyncGenerator<Value> {
    let cursor: string | undefined;
    do {
      const page = await this.untouched<Record<string, unknown>>('GET', path, {
        query: { ...query, cursor },
      });
      yield* revive(page[field] as Value[]);
      cursor = page.cursor as string | undefined;
    } while (cursor !== undefined);
  }

  async all<Value>(field: string, path: string, query: Query = {}, revive = reviveDates): Promise<Value[]> {
    const values: Value[] = [];
    for await (const value of this.list<Value>(field, path, { limit: WHOLE_LIST_PAGE, ...query }, revive))
      values.push(value);
    return values;
  }

  async *export({ format }: ExportOptions = {}): AsyncGenerator<string> {
    const { body } = await this.send('GET', '/export', { query: { format } });
    // Not every browser can iterate a stream.
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    if (!reader) return;
    try {
      for (let step = await reader.read(); !step.done; step = await reader.read()) yield step.value;
    } catch (cause) {
      throw brokeOff('The export broke off.', this.transport.signal, cause);
    } finally {
      await Promise.allSettled([reader.cancel()]);
    }
  }

  private scoped(sending: Sending): Sending {
    return { ...sending, query: { ...this.scope, ...sending.query } };
  }
}
