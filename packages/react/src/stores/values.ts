export const NONE: readonly never[] = [];

const isPlain = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

function reuseMembers(old: readonly unknown[], next: readonly unknown[]): unknown {
  const byId = new Map(old.map((member, index) => [Object(member).id ?? index, member]));
  const members = next.map((member, index) => reuse(byId.get(Object(member).id ?? index), member, 0));
  return members.length === old.length && members.every((member, index) => member === old[index])
    ? old
    : members;
}

/** `next`, with the parts of `old` that have not changed, so that what shows them need not render again. */
export function reuse<Value>(old: unknown, next: Value, depth = 1): Value {
  if (old === next || old === undefined) return next;
  if (Array.isArray(old) && Array.isArray(next)) return reuseMembers(old, next) as Value;
  if (depth === 0 || !isPlain(old) || !isPlain(next))
    return JSON.stringify(old) === JSON.stringify(next) ? (old as Value) : next;
  const fields = Object.entries(next).map(([key, value]) => [key, reuse(old[key], value, 0)] as const);
  const isSame =
    Object.keys(old).length === fields.length && fields.every(([key, value]) => old[key] === value);
  return (isSame ? old : Object.fromEntries(fields)) as Value;
}

export interface Page<Value> {
  readonly values: readonly Value[];
  readonly hasMore: boolean;
}

/** Reads one value more than it gives, to know whether that was all. */
export async function take<Value>(source: AsyncIterable<Value>, most: number): Promise<Page<Value>> {
  const values: Value[] = [];
  for await (const value of source) {
    if (values.length === most) return { values, hasMore: true };
    values.push(value);
  }
  return { values, hasMore: false };
}
