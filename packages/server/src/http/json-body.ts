import { chunksOf } from './body-chunks.ts';
import { HttpError } from './errors.ts';
import { checkShape } from './json-shape.ts';

export interface BodyLimits {
  readonly bodyBytes: number;
  readonly nesting: number;
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

function invalidJson(problem: string): HttpError {
  return new HttpError('invalid_json', `The body ${problem}.`, {
    fix: 'Send one JSON value, in UTF-8.',
    facts: { path: 'body' },
  });
}

function checkSize(bytes: number, max: number): void {
  if (bytes <= max) return;
  throw new HttpError('limit_exceeded', `The body is over ${max} bytes.`, {
    fix: 'Send it in several requests.',
    facts: { path: 'body', limit: 'bodyBytes', max },
  });
}

/** A declared length is a bound, since HTTP ends the body there. Any other body is counted as it arrives. */
async function readBytes(request: Request, max: number): Promise<Uint8Array> {
  const declared = request.headers.get('content-length') ?? '';
  if (/^\d+$/.test(declared) && !request.headers.has('transfer-encoding')) {
    checkSize(Number(declared), max);
    return new Uint8Array(await request.arrayBuffer());
  }
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of chunksOf(request)) {
    bytes += chunk.byteLength;
    checkSize(bytes, max);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function decode(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw invalidJson('is not UTF-8');
  }
}

/** Whatever its content type says. Undefined for an empty body. */
export async function readJson(request: Request, { bodyBytes, nesting }: BodyLimits): Promise<unknown> {
  const bytes = await readBytes(request, bodyBytes).catch((error: unknown) => {
    throw error instanceof HttpError ? error : invalidJson('did not arrive whole');
  });
  checkSize(bytes.byteLength, bodyBytes);
  if (bytes.byteLength === 0) return undefined;
  const text = decode(bytes);
  checkShape(text, nesting);
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    throw invalidJson(`is not JSON${position ? `, at character ${position}` : ''}`);
  }
}
