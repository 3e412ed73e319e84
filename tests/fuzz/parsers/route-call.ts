import { ERROR_CODES, STATUS } from '../../../packages/server/src/http/statuses.ts';
import { placesIn, toJson } from '../places.ts';

export interface Address {
  readonly method: string;
  /** With its ids as `:name`. */
  readonly path: string;
  readonly headers?: readonly string[];
}

/** Any other code says that the server has failed. */
export const REFUSALS = ERROR_CODES.filter((code) => STATUS[code] < 500);

/** A sample with more to spoil gets more inputs. */
export const casesFor = (sample: unknown): number => Math.min(40, 2 * placesIn(sample).length);

/** The benchmark times this too, and `toJson` takes far longer than a route. Only depth and Infinity need it. */
function quickJson(value: unknown): string {
  try {
    const json = JSON.stringify(value);
    return json.includes('null') ? toJson(value) : json;
  } catch {
    return toJson(value);
  }
}

const asText = (value: unknown): string => (typeof value === 'string' ? value : quickJson(value));
/** A percent sign stays, so that bad escapes are sent too. */
const inUrl = (value: unknown): string => asText(value).replace(/[\0- #&+/=?\\]/g, encodeURIComponent);

/**
 * A call is one JSON object, so that any part of it gets spoiled: the path's ids and the headers by name, `body`,
 * and for the query all the rest. A `cursor` that is a list is encoded as the server encodes its own.
 */
export function toRequest({ method, path, headers: names = [] }: Address, call: unknown): Request {
  const { body, ...rest } = call?.constructor === Object ? (call as Record<string, unknown>) : { body: call };
  const fields = new Map(Object.entries(rest));
  const take = (name: string): unknown => {
    const value = fields.get(name);
    fields.delete(name);
    return value;
  };
  const cursor = fields.get('cursor');
  if (Array.isArray(cursor)) fields.set('cursor', Buffer.from(quickJson(cursor)).toString('base64url'));
  const filled = path.replace(/:(\w+)/g, (_, name) => inUrl(take(name)));
  const headers = names
    .filter((name) => fields.has(name))
    .map((name): [string, string] => [name, asText(take(name)).replace(/[^ -\xff]/g, '?')]);
  const query = [...fields].map((field) => field.map(inUrl).join('=')).join('&');
  return new Request(`http://localhost${filled}?${query}`, {
    method: method.toUpperCase(),
    headers,
    body: body === undefined || /^get$/i.test(method) ? undefined : asText(body),
  });
}

/** Throws the error that it holds. */
export async function readAnswer(response: Response): Promise<string> {
  const text = await response.text();
  if (!response.ok) throw Object.assign(new Error(), JSON.parse(text).error);
  return text;
}
