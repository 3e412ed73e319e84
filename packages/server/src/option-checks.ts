import { TierlineError } from '@tierline/core';
import * as z from 'zod';
import { describeIssue } from './http/validate.ts';
import type { ServerOptions } from './options.ts';

const withMethod = (what: string, method: string): z.ZodType =>
  z.custom((value) => typeof Object(value)[method] === 'function', `expected ${what}`);
const orOff = (schema: z.ZodType, what: string): z.ZodType =>
  z.union([z.literal(false), schema], `expected false or ${what}`);
const whole = z.int().positive();
const claims = { issuer: z.string().min(1).optional(), audience: z.string().min(1).optional() };

const callback = withMethod('a function', 'call');

const A_MODEL = 'expected a chat model or a router';

/** The agent kit checks what is left unknown here. */
const agentOptions = z
  .strictObject({
    system: z.string(),
    tools: z.array(z.unknown()),
    limits: z.looseObject({}),
    maxOutputTokens: whole,
    recall: z.boolean(),
    parallelTools: whole,
    judge: withMethod('a chat model', 'stream'),
    workspaces: z.union([z.string().min(1), callback], 'expected a folder or a function'),
    gate: z.looseObject({}),
    python: z.union(
      [z.boolean(), z.looseObject({ sandbox: callback.optional() })],
      'expected true, or the options of a sandbox',
    ),
    maxSandboxes: whole,
    resumeRuns: z.boolean(),
    model: z.union([withMethod('', 'stream'), withMethod('', 'askAll')], A_MODEL),
  })
  .partial()
  .refine(({ model, workspaces }) => model || workspaces, { path: ['model'], error: A_MODEL })
  .refine(({ gate, workspaces }) => !gate || workspaces, { path: ['gate'], error: 'it needs workspaces' });

const serverOptions = z
  .strictObject({
    auth: z.union(
      [
        z.literal('local'),
        callback,
        z.strictObject({ secret: z.string().min(1), ...claims }),
        z.strictObject({ jwksUrl: z.url({ protocol: /^https?$/ }), ...claims }),
      ],
      "expected { secret }, { jwksUrl }, a function or 'local'",
    ),
    encryption: z.unknown(),
    queue: withMethod('a queue', 'enqueue'),
    logger: orOff(withMethod('a logger', 'info'), 'a logger'),
    metrics: orOff(withMethod('metrics', 'observeRequest'), 'what createMetrics gives'),
    limits: z
      .strictObject({
        bodyBytes: whole.max(2 ** 28),
        nesting: whole.max(1000),
        liveConnections: z.int().positive(),
        runningRuns: whole.max(100_000),
      })
      .partial(),
    rateLimit: orOff(
      z.strictObject({ requests: whole, windowMs: whole }).partial(),
      '{ requests, windowMs }, in whole numbers above 0',
    ),
    auditMaxAgeMs: z.union([z.number().positive(), z.literal(Number.POSITIVE_INFINITY)]),
    cors: z.array(
      z.string().regex(/^[a-z][\w+.-]*:\/\/[^/*\s]+$/, 'expected an origin, such as https://app.example.com'),
    ),
    basePath: z.string().regex(/^(\/[\w.~-]+)*\/?$/, 'expected a path, such as /context'),
    agent: agentOptions,
    showCauses: z.boolean(),
    watchCalls: z.boolean(),
    engine: z.looseObject({}),
  })
  .partial()
  .extend({ store: withMethod('a store', 'findSession') });

/** Throws `invalid_option`. The engine checks `engine` and `encryption` itself. */
export function checkServerOptions(options: ServerOptions): void {
  const issue = serverOptions.safeParse(options).error?.issues[0];
  if (!issue) return;
  const { path, problem } = describeIssue(issue);
  throw new TierlineError('invalid_option', `The option ${path || 'argument'} ${problem}.`, {
    fix: 'Correct it.',
    facts: { path },
  });
}
