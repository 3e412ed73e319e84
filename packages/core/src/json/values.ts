export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Plain assignment to `__proto__` would change the prototype and lose the field. */
export function setField(object: JsonObject, key: string, value: unknown): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

export function mapFields(object: JsonObject, change: (value: unknown, key: string) => unknown): JsonObject {
  const mapped: JsonObject = {};
  for (const key of Object.keys(object)) setField(mapped, key, change(object[key], key));
  return mapped;
}

/** A deep copy of plain JSON. Strings are shared, so it costs nodes and not bytes. */
export function clone<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(clone) as Value;
  // A spread copies the shape in one step, and makes `__proto__` a field that assignment then finds.
  const copy: JsonObject = { ...(value as JsonObject) };
  for (const key in copy) {
    const field = copy[key];
    if (typeof field === 'object' && field !== null && Object.hasOwn(copy, key)) copy[key] = clone(field);
  }
  return copy as Value;
}

/** Changes every string value. Whatever holds no changed string stays the same object. */
export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value) as Value;
  if (typeof value !== 'object' || value === null) return value;
  let changed = false;
  const visit = (child: unknown): unknown => {
    const next = mapStrings(child, change);
    changed ||= next !== child;
    return next;
  };
  const mapped = Array.isArray(value) ? value.map(visit) : mapFields(value as JsonObject, visit);
  return changed ? (mapped as Value) : value;
}
