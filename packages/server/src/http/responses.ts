import type { HttpError } from './errors.ts';

export function errorResponse(error: HttpError): Response {
  const { retryAfterMs } = error.facts;
  const waitMs = error.status === 503 ? 1000 : retryAfterMs;
  return jsonResponse({ error }, error.status, {
    ...(error.status === 401 && { 'www-authenticate': 'Bearer' }),
    ...(typeof waitMs === 'number' && { 'retry-after': String(Math.ceil(waitMs / 1000)) }),
  });
}

export const PRIVATE_HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' } as const;

export function jsonResponse(value: unknown, status = 200, headers?: Record<string, string>): Response {
  return new Response(JSON.stringify(value), {
    status,
    headers: { 'content-type': 'application/json', ...PRIVATE_HEADERS, ...headers },
  });
}
