import { z } from '@hono/zod-openapi';
import type { ContextItem, NewItem } from '@tierline/core';
import {
  boundsOf,
  logPaging,
  nextCursor,
  pageFromOffset,
  pageOfSorted,
  paging,
  takePage,
} from '../http/paging.ts';
import { type Route, sessionRoute } from '../http/route.ts';
import { validate } from '../http/validate.ts';
import { boundedList, name } from '../schemas/fields.ts';
import { branch, contextItem, itemList, newItem } from '../schemas/item.ts';

const MOST_APPENDED = 100_000;

const keyHeader = {
  'Idempotency-Key': name
    .min(1)
    .optional()
    .describe(
      "A repeat with this key logs nothing, and gives the first call's items. With other items it is a 409.",
    ),
};
const headers = z.object(keyHeader);
const fewEnough = boundedList(z.unknown(), MOST_APPENDED);

/** One at a time, so that the first mistake ends the check, and its path is not lost in a union. */
function toNewItems(body: unknown): NewItem | NewItem[] {
  const read = (given: unknown, at: PropertyKey[]): NewItem => {
    const { createdAt, ...item } = validate(newItem, given, 'body', at);
    return { ...item, createdAt: createdAt === undefined ? undefined : new Date(createdAt) };
  };
  if (!Array.isArray(body)) return read(body, ['item']);
  return validate(fewEnough, body, 'body').map((given, index) => read(given, ['items', index]));
}

/** An image counts in the message, and not in the text. */
const sizeOf = ({ text, message }: ContextItem): number =>
  text.length + (JSON.stringify(message)?.length ?? 0);

export const itemRoutes: readonly Route[] = [
  sessionRoute({
    id: 'appendItems',
    method: 'post',
    path: '/items',
    summary: 'Logs one item or an array: all of them or none. They are durable when it answers.',
    role: 'editor',
    isHot: true,
    headers: keyHeader,
    body: z.unknown(),
    rawBody: z.union([newItem, z.array(newItem).max(MOST_APPENDED)]),
    response: itemList,
    statuses: [201],
    async handle({ session, body, context }) {
      const given = { 'Idempotency-Key': context.req.header('idempotency-key') };
      const key = validate(headers, given, 'header')['Idempotency-Key'];
      return { items: await session.append(toNewItems(body), { key }) };
    },
  }),
  sessionRoute({
    id: 'listItems',
    method: 'get',
    path: '/items',
    summary: "The branch's items, compacted or not.",
    role: 'viewer',
    query: logPaging,
    response: itemList.extend({ cursor: nextCursor }),
    async handle({ session, query }) {
      const listed = session.items(boundsOf(query));
      const { values, cursor } = await takePage(listed, query, { position: ({ seq }) => seq, chars: sizeOf });
      return { items: values, cursor };
    },
  }),
  sessionRoute({
    id: 'getItem',
    method: 'get',
    path: '/items/:itemId',
    summary: 'One item, on whatever branch.',
    role: 'viewer',
    response: contextItem,
    handle: ({ session, params }) => session.item(params.itemId),
  }),
  sessionRoute({
    id: 'eraseItem',
    method: 'delete',
    path: '/items/:itemId',
    summary: "Removes an item's content for good, with all that was made from it, here and in forks.",
    role: 'owner',
    response: z.object({ itemIds: z.array(z.string()) }),
    handle: ({ session, params }) => session.erase(params.itemId),
  }),
  sessionRoute({
    id: 'listSiblings',
    method: 'get',
    path: '/items/:itemId/siblings',
    summary: 'The items that have the same parent, this one included, oldest first.',
    role: 'viewer',
    query: paging,
    response: itemList.extend({ cursor: nextCursor }),
    async handle({ session, params, query }) {
      const { values, cursor } = await pageOfSorted(
        await session.siblings(params.itemId),
        query,
        ({ seq }) => seq,
      );
      return { items: values, cursor };
    },
  }),
  sessionRoute({
    id: 'listBranches',
    method: 'get',
    path: '/branches',
    summary: 'The tip of every branch, the newest first.',
    role: 'viewer',
    query: paging,
    response: z.object({ branches: z.array(branch), cursor: nextCursor }),
    async handle({ session, query }) {
      const { values, cursor } = await pageFromOffset(await session.branches(), query);
      return { branches: values, cursor };
    },
  }),
  sessionRoute({
    id: 'chooseItem',
    method: 'post',
    path: '/items/:itemId/choose',
    summary: 'Makes an item the head, so that the conversation goes on from it.',
    role: 'editor',
    handle: ({ session, params }) => session.choose(params.itemId),
  }),
];
