import { z } from '@hono/zod-openapi';
import type { ListOptions } from '@tierline/core';
import { invalid } from './validate.ts';

const DEFAULT_LIMIT = 100;
/** A page ends early once it holds this much text. */
const PAGE_CHARS = 4 * 1024 * 1024;

export const paging = {
  limit: z.coerce.number().int().min(1).max(1000).optional().describe('The most in one page.'),
  cursor: z.string().max(8192).optional().describe('From the page before.'),
};

/** For the lists that the log numbers. */
export const logPaging = {
  ...paging,
  order: z.enum(['oldest', 'newest']).optional().describe('Which come first. Default: the oldest.'),
  after: z.coerce.number().int().min(0).optional().describe('Only those with a higher number.'),
  before: z.coerce.number().int().min(0).optional().describe('Only those with a lower number.'),
};

export const nextCursor = z.string().optional().describe('Gives the next page. Absent on the last.');

export type PageQuery = z.output<z.ZodObject<typeof paging>>;
type LogQuery = z.output<z.ZodObject<typeof logPaging>>;
type Position = string | number;

export interface Page<Value> {
  readonly values: Value[];
  readonly cursor: string | undefined;
}

export const limitOf = ({ limit }: PageQuery): number => limit ?? DEFAULT_LIMIT;

export const toCursor = (position: Position): string =>
  Buffer.from(JSON.stringify([position])).toString('base64url');

export function fromCursor<Value extends Position>(
  { cursor }: PageQuery,
  schema: z.ZodType<Value>,
): Value | undefined {
  if (cursor === undefined) return undefined;
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString())[0]);
  } catch {
    throw invalid('query', 'cursor', 'is not one that this list gave');
  }
}

interface Measures<Value> {
  position(value: Value, index: number): Position;
  chars?(value: Value): number;
}

/** Reads one value more than the page holds, to know whether it is the last. */
export async function takePage<Value>(
  source: AsyncIterable<Value> | Iterable<Value>,
  query: PageQuery,
  { position, chars }: Measures<Value>,
): Promise<Page<Value>> {
  const values: Value[] = [];
  let size = 0;
  for await (const value of source) {
    if (values.length === limitOf(query) || size > PAGE_CHARS)
      return { values, cursor: toCursor(position(values.at(-1) as Value, values.length - 1)) };
    values.push(value);
    size += chars?.(value) ?? 0;
  }
  return { values, cursor: undefined };
}

export function boundsOf(query: LogQuery): ListOptions {
  const { after, before } = query;
  const last = fromCursor(query, z.int().min(0));
  return query.order === 'newest'
    ? { after, before: last ?? before, newestFirst: true }
    : { after: last ?? after, before };
}

/** A page of a list that the engine gives whole, in ascending order of `position`, so that removals shift nothing. */
export function pageOfSorted<Value>(
  all: readonly Value[],
  query: PageQuery,
  position: (value: Value) => Position,
): Promise<Page<Value>> {
  const last = fromCursor(query, z.union([z.string(), z.number()]));
  return takePage(last === undefined ? all : all.filter((value) => position(value) > last), query, {
    position,
  });
}

/** For the lists whose entries do not carry their number: the cursor counts those that were given. */
export function offsetOf(query: PageQuery): number {
  return fromCursor(query, z.int().min(0)) ?? 0;
}

export function pageFromOffset<Value>(all: readonly Value[], query: PageQuery): Promise<Page<Value>> {
  const offset = offsetOf(query);
  return takePage(all.slice(offset), query, {
    position: (_, index) => offset + index + 1,
    chars: (value) => JSON.stringify(value).length,
  });
}

/** The number that ends the id of a pack, checkpoint, memory or compaction. */
export const seqOf = ({ id }: { readonly id: string }): number => Number(/\d+$/.exec(id)?.[0]);
