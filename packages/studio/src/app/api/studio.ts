import { token } from './token.ts';

export class StudioError extends Error {
  constructor(
    message: string,
    readonly code: string,
    readonly fix?: string,
  ) {
    super(message);
  }
}

interface Call {
  readonly query?: Readonly<Record<string, string | number | undefined>>;
  /** A file is sent as it is, and anything else as JSON. */
  readonly body?: Blob | object;
  readonly signal?: AbortSignal;
}

/** Calls one of the routes under `/studio`. Encode each id in `path`. */
export async function callStudio<Result>(
  method: 'GET' | 'POST',
  path: string,
  { query = {}, body, signal }: Call = {},
): Promise<Result> {
  const url = new URL(`/studio${path}`, location.origin);
  for (const [name, value] of Object.entries(query))
    if (value !== undefined) url.searchParams.set(name, String(value));
  const response = await fetch(url, {
    method,
    signal,
    headers: { authorization: `Bearer ${token ?? ''}` },
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch((cause: unknown) => {
    if (signal?.aborted) throw cause;
    throw new StudioError(
      'The Studio does not answer.',
      'network',
      'See that tierline studio is still running.',
    );
  });
  if (response.ok) return response.json();
  const { error } = await response.json().catch(() => ({}));
  throw new StudioError(
    error?.message ?? `The Studio answered with status ${response.status}.`,
    error?.code ?? 'unexpected',
    error?.fix,
  );
}
