export type Fields = Readonly<Record<string, unknown>>;

export function isRecord(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isAbsent(value: unknown): value is null | undefined {
  return value === undefined || value === null;
}

/** Absent, or an empty string or array. */
export function isEmpty(value: unknown): boolean {
  return isAbsent(value) || value === '' || (Array.isArray(value) && value.length === 0);
}

/** The value if it is an object, and otherwise an empty one. */
export function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

/** The value if it is an array, and otherwise an empty one. */
export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Applies changes, where `undefined` removes a field. Keeps key order, and the object itself if nothing differs. */
export function patched(base: Fields, changes: Fields): Fields {
  let result: Record<string, unknown> | undefined;
  for (const key of Object.keys(changes)) {
    const value = changes[key];
    if (base[key] === value) continue;
    result ??= { ...base };
    if (value === undefined) delete result[key];
    else result[key] = value;
  }
  return result ?? base;
}

export function without(base: Fields, keys: readonly string[]): Fields {
  return patched(base, Object.fromEntries(keys.map((key) => [key, undefined])));
}

export function withoutAbsent(base: Fields): Fields {
  return Object.fromEntries(Object.entries(base).filter(([, value]) => !isAbsent(value)));
}

/** `previous` when it holds the same items as `next`, so that an unchanged list keeps its identity. */
export function reuse<Item>(previous: unknown, next: readonly Item[]): readonly Item[] {
  const same =
    Array.isArray(previous) &&
    previous.length === next.length &&
    next.every((item, index) => item === previous[index]);
  return same ? previous : next;
}

/** Undefined unless the text is a JSON object. */
export function parseObject(text: string): Fields | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function stringOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

/** Core replaces a lone surrogate before sending, which voids any signature over that value. */
export function holdsLoneSurrogate(value: unknown): boolean {
  if (typeof value === 'string') return /\p{Cs}/u.test(value);
  return typeof value === 'object' && value !== null && Object.entries(value).flat().some(holdsLoneSurrogate);
}
