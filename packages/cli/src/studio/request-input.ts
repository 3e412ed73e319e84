import { HttpError } from '@tierline/server';

const MIB = 1024 * 1024;
const LONGEST_ID = 512;

export function badRequest(path: string, problem: string, fix: string): HttpError {
  return new HttpError('invalid_request', `${path} ${problem}.`, { fix, facts: { path } });
}

export function countIn(query: URLSearchParams, name: string, most: number): number | undefined {
  const text = query.get(name);
  if (!text) return undefined;
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
  throw badRequest(name, 'is out of range', `Give a whole number from 1 to ${most.toLocaleString('en')}.`);
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw badRequest('The path', 'has a percent sign that does not begin an escape', 'Encode each id once.');
  }
}

export function decodeSegment(segment: string): string {
  const id = decode(segment);
  if (id.length <= LONGEST_ID) return id;
  throw badRequest('The path', `has an id of over ${LONGEST_ID} characters`, 'Check the id.');
}

/** What is over the limit is still read, since a browser shows no answer that comes in mid-upload. */
export async function readBody({ body }: Request, mostMib: number, fix: string): Promise<Buffer> {
  const max = mostMib * MIB;
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  try {
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      bytes += chunk.length;
      if (bytes <= max) chunks.push(chunk);
    }
  } catch (cause) {
    throw new HttpError('aborted', 'The upload did not arrive whole.', { fix: 'Send it again.', cause });
  }
  if (bytes <= max) return Buffer.concat(chunks);
  throw new HttpError('limit_exceeded', `The upload is over the limit of ${mostMib} MiB.`, {
    fix,
    facts: { limit: 'bodyBytes', max },
  });
}

export async function readJson(request: Request): Promise<Readonly<Record<string, unknown>>> {
  const fix = 'Send a small JSON object.';
  const text = (await readBody(request, 1, fix)).toString();
  try {
    return Object(JSON.parse(text));
  } catch {
    throw new HttpError('invalid_json', 'The body is not JSON.', { fix });
  }
}
