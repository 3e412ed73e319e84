import { z } from '@hono/zod-openapi';
import type { NewFile } from '@tierline/core';
import { nextCursor, pageOfSorted, paging } from '../http/paging.ts';
import { projectRoute, type Route } from '../http/route.ts';
import { boundedList, time } from '../schemas/fields.ts';

const MOST_FILES = 10_000;

const path = z.string().describe("Its name in the project. It never names a file of the server's.");
const paths = z.array(z.string());

const newFile = z
  .strictObject({
    path,
    content: z.string(),
    encoding: z.literal('base64').optional().describe('For bytes, which are then read as UTF-8 or UTF-16.'),
    stamp: z.string().optional(),
  })
  .refine(({ content, encoding }) => !encoding || /^[A-Za-z0-9+/]*={0,2}$/.test(content), {
    path: ['content'],
    error: 'expected base64',
  });

function toNewFile({ encoding, content, ...file }: z.output<typeof newFile>): NewFile {
  return { ...file, content: encoding ? Buffer.from(content, encoding) : content };
}

export const fileRoutes: readonly Route[] = [
  projectRoute({
    id: 'addFiles',
    method: 'post',
    path: '/files',
    summary: 'Adds or replaces files. After a failure some may be in, each of them whole.',
    role: 'editor',
    creates: true,
    body: z.strictObject({
      files: boundedList(newFile, MOST_FILES),
      maxFileBytes: z.int().positive().optional(),
    }),
    response: z.object({
      added: paths,
      updated: paths,
      unchanged: paths,
      skipped: z.array(
        z.object({ path, reason: z.enum(['binary', 'encoding', 'too-large']), message: z.string() }),
      ),
    }),
    handle: ({ project, body: { files, maxFileBytes } }) =>
      project.addFiles(files.map(toNewFile), { maxFileBytes }),
  }),
  projectRoute({
    id: 'listFiles',
    method: 'get',
    path: '/files',
    summary: 'Its files, by path.',
    role: 'viewer',
    query: paging,
    response: z.object({
      files: z.array(
        z.object({ path, bytes: z.int(), chunks: z.int(), updatedAt: time, stamp: z.string().optional() }),
      ),
      cursor: nextCursor,
    }),
    async handle({ project, query }) {
      const { values, cursor } = await pageOfSorted(await project.files(), query, (file) => file.path);
      return { files: values, cursor };
    },
  }),
  projectRoute({
    id: 'readFile',
    method: 'get',
    path: '/files/content',
    summary: "A file's text.",
    role: 'viewer',
    query: { path },
    response: z.object({ content: z.string() }),
    handle: async ({ project, query }) => ({ content: await project.readFile(query.path) }),
  }),
  projectRoute({
    id: 'removeFiles',
    method: 'post',
    path: '/files/remove',
    summary: 'Removes files, and gives the paths that were in the project.',
    role: 'editor',
    body: z.strictObject({ paths: boundedList(path, MOST_FILES) }),
    response: z.object({ removed: paths }),
    handle: async ({ project, body }) => ({ removed: await project.removeFiles(body.paths) }),
  }),
];
