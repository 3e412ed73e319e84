const DATE_FIELDS: ReadonlySet<string> = new Set([
  'createdAt',
  'updatedAt',
  'expiresAt',
  'lastSeenAt',
  'testedAt',
  'at',
]);
/** These hold a provider's or a tool's own JSON. */
const FOREIGN_FIELDS: ReadonlySet<string> = new Set(['message', 'request', 'input', 'inputSchema']);

/** Turns the times in one of the server's answers back into Dates, in place. */
export function reviveDates<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  const fields = value as Record<string, unknown>;
  for (const [key, field] of Object.entries(fields)) {
    if (DATE_FIELDS.has(key) && typeof field === 'string') fields[key] = new Date(field);
    else if (!FOREIGN_FIELDS.has(key)) reviveDates(field);
  }
  return value;
}
