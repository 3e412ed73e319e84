/** Where a value sits in a tree of JSON. */
export interface Place {
  readonly parent: any;
  readonly key: string;
  readonly value: unknown;
  readonly path: string;
}

/** Generated nesting goes deeper than the stack does. */
const DEEPEST = 16;

export function placesIn(parent: unknown, above = '', depth = 0): Place[] {
  if (typeof parent !== 'object' || parent === null || depth === DEEPEST) return [];
  return Object.entries(parent).flatMap(([key, value]) => {
    const path = `${above}.${key}`;
    return [{ parent, key, value, path }, ...placesIn(value, path, depth + 1)];
  });
}

/** Makes an own field, even of `__proto__`, as `JSON.parse` does. */
export function put(parent: object, key: string, value: unknown): void {
  Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
}

/** `JSON.stringify` for any depth. */
export function toJson(root: unknown): string {
  let json = '';
  const left: (string | [unknown])[] = [[root]];
  for (let next = left.pop(); next !== undefined; next = left.pop()) {
    const [value] = next;
    if (typeof next === 'string') json += next;
    else if (value === Infinity) json += '1e999';
    else if (typeof value !== 'object' || value === null) json += JSON.stringify(value) ?? 'null';
    else {
      const isList = Array.isArray(value);
      json += isList ? '[' : '{';
      left.push(isList ? ']' : '}');
      for (const [index, [key, child]] of [...Object.entries(value).entries()].reverse())
        left.push([child], `${index > 0 ? ',' : ''}${isList ? '' : `${JSON.stringify(key)}:`}`);
    }
  }
  return json;
}
