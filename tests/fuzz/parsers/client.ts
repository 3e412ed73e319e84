import { errorOf } from '../../../packages/client/src/errors.ts';
import { Resource } from '../../../packages/client/src/resource.ts';
import { streamed } from '../../../packages/client/src/streamed.ts';
import { Transport } from '../../../packages/client/src/transport.ts';
import { type Parser, textParser } from '../parser.ts';
import { toJson } from '../places.ts';

const FRAMES = [
  { type: 'text', text: 'On the quay.' },
  {
    type: 'done',
    item: { id: 'a.1', createdAt: '2026-01-01T00:00:00.000Z', message: { role: 'assistant' } },
  },
];
const ERROR = {
  code: 'not_found',
  message: 'It is gone. Look again.',
  fix: 'Look again.',
  facts: { id: 'a' },
};

const asEvents = (frames: unknown): string =>
  (Array.isArray(frames) ? frames : [frames]).map((frame) => `data: ${toJson(frame)}\n\n`).join('');

/** The answer comes from a `fetch` of its own, with no socket. */
export function readFrames(text: string): Promise<unknown> {
  const transport = new Transport({ url: 'http://localhost', fetch: async () => new Response(text) });
  return streamed(new Resource(transport, '/v1'), '/ask', {
    body: {},
    signal: undefined,
    onFrame: () => undefined,
  });
}

export const clientParsers: readonly Parser[] = [
  textParser("the text of a server's frames", [`: beat\n\n${asEvents(FRAMES)}`], readFrames, ['network']),
  {
    name: "the content of a server's frames",
    samples: () => [FRAMES],
    refusals: ['network'],
    cases: 150,
    start: () => ({ read: (frames) => readFrames(asEvents(frames)) }),
  },
  {
    name: "a server's errors",
    samples: () => [{ error: ERROR }],
    refusals: [],
    cases: 60,
    start: () => ({ read: (body) => errorOf(new Response(toJson(body), { status: 404 })) }),
  },
];
