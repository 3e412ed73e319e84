import { z } from '@hono/zod-openapi';
import type { Pack, Session } from '@tierline/core';
import { notFound } from '../http/errors.ts';
import { boundsOf, logPaging, nextCursor, seqOf, takePage } from '../http/paging.ts';
import { type Route, sessionRoute } from '../http/route.ts';
import { providerJson } from '../schemas/format.ts';
import { explanation, outlineOf, pack, packDiff, packOutline } from '../schemas/pack.ts';

/** Each takes a read of all that its request held. */
const PACKS_A_PAGE = 20;

/** The engine finds a pack anywhere in a workspace, and the caller may have only this session. */
async function packOf(session: Session, id: string): Promise<Pack> {
  const seq = seqOf({ id });
  if (seq > 0 && Number.isSafeInteger(seq + 1)) {
    for await (const found of session.packs({ after: seq - 1, before: seq + 1 }))
      if (found.id === id) return found;
  }
  throw notFound('pack', id);
}

const previewing = z.strictObject({ draft: z.string().optional() });
const reading = { method: 'get', role: 'viewer', showsRecalled: true } as const;

export const packRoutes: readonly Route[] = [
  sessionRoute({
    ...reading,
    id: 'previewPack',
    method: 'post',
    path: '/preview',
    summary: 'The next pack, with a message that has not been sent yet. It changes nothing.',
    body: previewing,
    response: pack,
    handle: ({ session, body }) => session.pack(body),
  }),
  sessionRoute({
    ...reading,
    id: 'explainNext',
    method: 'post',
    path: '/preview/explain/:itemId',
    summary: 'Why an item is in the next pack, or is not. It changes nothing.',
    body: previewing,
    response: explanation,
    handle: ({ session, params, body }) => session.explainNext(params.itemId, body),
  }),
  sessionRoute({
    ...reading,
    id: 'listPacks',
    path: '/packs',
    summary: 'The stored packs, without their items.',
    query: logPaging,
    response: z.object({ packs: z.array(packOutline), cursor: nextCursor }),
    async handle({ session, query }) {
      const limit = Math.min(query.limit ?? PACKS_A_PAGE, PACKS_A_PAGE * 5);
      const page = await takePage<Pack>(session.packs(boundsOf(query)), { limit }, { position: seqOf });
      return { packs: page.values.map(outlineOf), cursor: page.cursor };
    },
  }),
  sessionRoute({
    ...reading,
    id: 'getPack',
    path: '/packs/:packId',
    summary: 'A pack, with its items.',
    response: pack,
    handle: ({ session, params }) => packOf(session, params.packId),
  }),
  sessionRoute({
    ...reading,
    id: 'replayPack',
    path: '/packs/:packId/replay',
    summary: 'The request as prepare gave it. 410 if it held an item that has been erased.',
    response: providerJson,
    async handle({ session, params, services }) {
      const { id } = await packOf(session, params.packId);
      return services.tierline.replay(id, { owner: session.owner });
    },
  }),
  sessionRoute({
    ...reading,
    id: 'explainItem',
    path: '/packs/:packId/explain/:itemId',
    summary: 'Why an item was in a pack, or was not.',
    response: explanation,
    async handle({ session, params, services }) {
      const { id } = await packOf(session, params.packId);
      return services.tierline.explain(id, params.itemId, { owner: session.owner });
    },
  }),
  sessionRoute({
    ...reading,
    id: 'diffPacks',
    path: '/packs/:packId/diff/:laterPackId',
    summary: 'What changed between two packs of this session.',
    response: packDiff,
    async handle({ session, params, services }) {
      const before = await packOf(session, params.packId);
      const after = await packOf(session, params.laterPackId);
      return services.tierline.diff(before.id, after.id, { owner: session.owner });
    },
  }),
];
