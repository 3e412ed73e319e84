/** Where the providers' SDKs put a status and a body. Their other fields may hold the request, with its key. */
const TELLING_FIELDS = ['message', 'status', 'statusCode', 'code', 'type', 'error', 'cause'] as const;
const DEEPEST_CAUSE = 4;

/** JSON would keep nothing of an Error's message. */
export function errorAsJson(error: unknown, depth = 0): unknown {
  if (!(error instanceof Error)) return error;
  if (depth > DEEPEST_CAUSE) return error.message;
  return Object.fromEntries(
    TELLING_FIELDS.map((field) => [field, errorAsJson(Reflect.get(error, field), depth + 1)]),
  );
}
