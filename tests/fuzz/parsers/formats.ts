import type { Session } from '@tierline/core';
import { readFailure } from '../../../packages/providers/src/chat/read-failure.ts';
import { type Dialect, dialects } from '../../support/dialects.ts';
import { collect, type Parser } from '../parser.ts';
import { newSession, newStage, unlessTooLarge } from './stage.ts';
import { answerIn, question, RARER_EVENTS, requestsIn } from './wire-samples.ts';

const REFUSALS = ['invalid_message', 'limit_exceeded'] as const;

/** Whatever was logged must go out again in every format, and into another store. */
async function carryOn(session: Session): Promise<void> {
  for (const dialect of dialects)
    await session.prepare(dialect.format, question(dialect), { history: 'new' }).catch(unlessTooLarge);
  await session.compact({ force: true });
  await collect(session.export({ format: 'markdown' }));
  await newStage().tierline.import(session.export());
}

async function* streamOf(events: unknown): AsyncGenerator<unknown> {
  yield* Array.isArray(events) ? events : [events];
}

function parsersOf(dialect: Dialect): Parser[] {
  const { format } = dialect;
  const asked = async () => {
    const stage = await newSession();
    await stage.session.prepare(format, question(dialect));
    return { ...stage, use: () => carryOn(stage.session) };
  };
  return [
    {
      name: `${format.name} requests`,
      samples: () => requestsIn(dialect),
      refusals: [...REFUSALS, 'invalid_request', 'budget_too_small'],
      cases: 60,
      async start() {
        const { session, ...stage } = await newSession();
        return { ...stage, read: (request) => session.prepare(format, request), use: () => carryOn(session) };
      },
    },
    {
      name: `${format.name} replies`,
      samples: () => [answerIn(dialect).reply],
      refusals: [...REFUSALS, 'invalid_reply'],
      cases: 30,
      async start() {
        const { session, ...stage } = await asked();
        return { ...stage, read: (reply) => session.record(format, reply) };
      },
    },
    {
      name: `${format.name} streams`,
      samples: () => [answerIn(dialect).events, RARER_EVENTS[format.name]],
      refusals: [...REFUSALS, 'invalid_reply'],
      cases: 40,
      async start() {
        // A stream that fails keeps what had arrived, so the store may change.
        const { session, use, end } = await asked();
        return { use, end, read: (events) => collect(session.recordStream(format, streamOf(events))) };
      },
    },
  ];
}

const failures: Parser = {
  name: "providers' errors",
  samples: () => [
    {
      status: 400,
      message: '400 {"error":{"message":"prompt is too long: 210000 tokens > 200000 maximum"}}',
      error: { type: 'error', error: { type: 'invalid_request_error', message: 'Invalid `signature`' } },
    },
    {
      statusCode: 429,
      headers: { 'retry-after': '2', 'retry-after-ms': '2000' },
      responseBody: '{"error":{"code":429,"details":[{"retryDelay":"2s"}]}}',
      cause: { code: 'ECONNRESET', message: "This model's maximum context length is 8192 tokens." },
    },
  ],
  refusals: [],
  cases: 200,
  start: () => ({
    read: (error) => [
      readFailure(error),
      dialects.map(({ format }) => [format.readOverflow(error), format.refusesReasoning?.(error)]),
    ],
  }),
};

export const formatParsers: readonly Parser[] = [...dialects.flatMap(parsersOf), failures];
