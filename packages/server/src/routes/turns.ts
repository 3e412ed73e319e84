import { z } from '@hono/zod-openapi';
import { nextCursor, pageFromOffset, paging } from '../http/paging.ts';
import { type Route, sessionRoute } from '../http/route.ts';
import { flag } from '../schemas/fields.ts';
import { format, providerJson } from '../schemas/format.ts';
import { contextItem } from '../schemas/item.ts';
import { outlineOf, pack, packOutline, profileName, status } from '../schemas/pack.ts';

const prepareOptions = z
  .strictObject({
    budget: z.int().positive(),
    cache: z.boolean(),
    oversize: z.enum(['throw', 'clip']),
    profile: profileName,
    aside: z.boolean(),
    recall: z.union([
      z.boolean(),
      z
        .strictObject({ tokens: z.int().min(0), tools: z.boolean(), grade: z.enum(['smart', 'cheap']) })
        .partial(),
    ]),
    state: z.union([z.string(), z.record(z.string(), z.unknown())]),
    history: z.enum(['full', 'new', 'replace']),
  })
  .partial();

const packId = z.string().max(200).optional().describe('The pack that was sent. Default: the only open one.');
const replyBody = z.strictObject({ format, reply: providerJson, pack: packId });

export const turnRoutes: readonly Route[] = [
  sessionRoute({
    id: 'prepare',
    method: 'post',
    path: '/prepare',
    summary: "Logs what is new in a provider's request, and gives a valid one that fits.",
    role: 'editor',
    isHot: true,
    showsRecalled: true,
    query: { detail: flag.describe("Adds the pack's items and buckets.") },
    body: prepareOptions.extend({ format, request: providerJson }),
    response: z.object({
      request: providerJson,
      pack: z.union([pack, packOutline]),
      added: z.array(contextItem),
    }),
    async handle({ session, query, body: { format: wire, request, ...options } }) {
      const prepared = await session.prepare(wire, request as never, options);
      return { ...prepared, pack: query.detail === 'true' ? prepared.pack : outlineOf(prepared.pack) };
    },
  }),
  sessionRoute({
    id: 'record',
    method: 'post',
    path: '/record',
    summary: "Logs a provider's reply, once.",
    role: 'editor',
    isHot: true,
    body: replyBody,
    response: contextItem,
    handle: ({ session, body }) => session.record(body.format, body.reply, { pack: body.pack }),
  }),
  sessionRoute({
    id: 'recordDraft',
    method: 'put',
    path: '/draft',
    summary: 'Saves a reply so far, for recovery to find.',
    role: 'editor',
    isHot: true,
    body: replyBody,
    handle: ({ session, body }) => session.recordDraft(body.format, body.reply, { pack: body.pack }),
  }),
  sessionRoute({
    id: 'recordError',
    method: 'post',
    path: '/record-error',
    summary: "Whether a provider's error says that a request was too long. If so, the next one is mended.",
    role: 'editor',
    body: z.strictObject({ format, error: z.unknown(), pack: packId }),
    response: z.object({ retry: z.boolean() }),
    handle: async ({ session, body }) => ({
      retry: await session.recordError(body.format, body.error, { pack: body.pack }),
    }),
  }),
  sessionRoute({
    id: 'runTool',
    method: 'post',
    path: '/run-tool',
    summary: "Runs a model's call to one of Tierline's tools. Any other tool gives no result.",
    role: 'editor',
    body: z.strictObject({ id: z.string().optional(), name: z.string(), input: z.unknown().optional() }),
    response: z.object({
      result: z.object({ id: z.string(), content: z.string(), isError: z.boolean().optional() }).optional(),
    }),
    handle: async ({ session, body }) => ({ result: await session.runTool({ ...body, input: body.input }) }),
  }),
  sessionRoute({
    id: 'getHistory',
    method: 'get',
    path: '/history',
    summary: "The branch as a provider's own array, with nothing compacted.",
    role: 'viewer',
    query: { ...paging, format },
    response: z.object({ messages: z.array(z.unknown()), cursor: nextCursor }),
    async handle({ session, query }) {
      const { values, cursor } = await pageFromOffset(await session.history(query.format), query);
      return { messages: values, cursor };
    },
  }),
  sessionRoute({
    id: 'getStatus',
    method: 'get',
    path: '/status',
    summary: 'How full the prompt is.',
    role: 'viewer',
    response: status,
    handle: ({ session }) => session.status(),
  }),
];
