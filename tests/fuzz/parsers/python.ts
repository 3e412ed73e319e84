import { ok } from 'node:assert';
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { converse } from '../../../packages/agent/src/python/converse.ts';
import { readFrame, toFrame } from '../../../packages/agent/src/python/frames.ts';
import { FRAME } from '../../../packages/agent/src/python/protocol.ts';
import { MAX_PATH_BYTES, RunOutput } from '../../../packages/agent/src/python/run-output.ts';
import type { SandboxResult, SandboxSettings } from '../../../packages/agent/src/python/sandbox-types.ts';
import { type Parser, textParser } from '../parser.ts';
import { toJson } from '../places.ts';

const SETTINGS: SandboxSettings = {
  ...{ outputBytes: 200, scratchBytes: 2000, memoryBytes: 2 ** 26 },
  ...{ timeoutMs: 1000, idleMs: 1000, networkNamespace: 'off' },
};
const LISTED = 'data/sales.csv';
/** Headers and payloads both arrive in parts. */
const PIECE_BYTES = 61;

const RUN = [
  { kind: 'list', payload: '' },
  { kind: 'read', payload: LISTED },
  { kind: 'stdout', payload: 'Total: 12 €\n' },
  { kind: 'stderr', payload: 'A warning.\n' },
  { kind: 'file', payload: 'out/report.txt\0The total is 12.' },
  { kind: 'done', payload: { status: 'ok', reusable: true } },
];

/** Sound headers around whatever the frames hold. */
function toBytes(frames: unknown): Buffer {
  const all = (Array.isArray(frames) ? frames : [frames]).map((frame) => {
    const { kind, payload } = Object(frame);
    const name = typeof kind === 'string' && Object.hasOwn(FRAME, kind) ? kind : 'ready';
    return toFrame(
      name as keyof typeof FRAME,
      typeof payload === 'string' ? payload : String(toJson(payload)),
    );
  });
  return Buffer.concat(all);
}

function* piecesOf(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
}

function checkCaps({ stdout, stderr, files = [], stopped }: SandboxResult): void {
  ok(stdout.length <= SETTINGS.outputBytes, 'It kept too much output.');
  ok(stopped || stderr.length <= SETTINGS.outputBytes, 'It kept too much of stderr.');
  const bytes = files.reduce((sum, { content }) => sum + content.length, 0);
  ok(bytes <= SETTINGS.scratchBytes, 'It kept too many bytes of files.');
  for (const { path } of files)
    ok(
      posix.resolve('/scratch', path) === `/scratch/${path}` && !path.includes('\0'),
      'A path is not plain.',
    );
}

/** Serves a run whose child writes these bytes and ends. There is no process: the line is a stream. */
async function serve(bytes: Buffer): Promise<SandboxResult> {
  const line = Readable.from(piecesOf(bytes), { objectMode: false });
  const child = { send: async () => undefined, receive: (maxBytes: number) => readFrame(line, maxBytes) };
  const project = {
    files: async () => [{ path: LISTED, bytes: 4 }],
    async readFile(path: string) {
      ok(path === LISTED, 'It read a file that was not listed.');
      return '5,7\n';
    },
  };
  const output = new RunOutput(SETTINGS);
  const { status } = await converse(
    child,
    { json: '{}', project },
    output,
    SETTINGS.scratchBytes + MAX_PATH_BYTES,
  );
  line.destroy();
  const result = output.result(status);
  checkCaps(result);
  return result;
}

/** A crash is a result too, so nothing else would show that the sample has stopped being valid. */
async function checked<Sample>(sample: Sample): Promise<Sample[]> {
  const { ok: isOk, files } = await serve(toBytes(RUN));
  ok(isOk && files?.length === 1, 'The sample is not a whole run.');
  return [sample];
}

export const pythonParsers: readonly Parser[] = [
  textParser("the bytes of Python's frames", [toBytes(RUN).toString('latin1')], (text) =>
    serve(Buffer.from(text, 'latin1')),
  ),
  {
    name: "the content of Python's frames",
    samples: () => checked(RUN),
    refusals: [],
    cases: 150,
    start: () => ({ read: (frames) => serve(toBytes(frames)) }),
  },
];
