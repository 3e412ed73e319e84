import { z } from '@hono/zod-openapi';

/** A date, which JSON turns into a string. */
export const time = z.iso.datetime() as unknown as z.ZodType<Date>;

/** As the engine takes one: the id of a session, project, agent or user. */
export const name = z
  .string()
  .max(512)
  .refine((text) => !/[\0\p{Surrogate}]/u.test(text), 'expected no NUL or lone surrogate');

/** URLs drop the segments `.` and `..`, however they are escaped. */
export const addressable = name.refine(
  (text) => text !== '.' && text !== '..',
  'expected an id that can be part of a URL, which "." and ".." cannot',
);

export const flag = z.enum(['true', 'false']).optional();

export const inWorkspace = {
  owner: name.optional().describe("Whose workspace, for a shared project. Default: the caller's."),
};

export const ofSession = {
  ...inWorkspace,
  agent: name.optional().describe('The same id under another agent is another session.'),
};

export const role = z.enum(['system', 'user', 'assistant', 'tool']);

export const usage = z
  .object({
    inputTokens: z.int().min(0),
    outputTokens: z.int().min(0),
    cacheReadTokens: z.int().min(0),
    cacheWriteTokens: z.int().min(0),
    longCacheWriteTokens: z.int().min(0).optional(),
  })
  .openapi('Usage');

/** Zod checks every entry of an array that is too long, and keeps an issue for each. This looks at the length first. */
export function boundedList<Entry>(entry: z.ZodType<Entry>, max: number): z.ZodType<Entry[]> {
  return z.preprocess((given, context) => {
    if (Array.isArray(given) && given.length > max) context.addIssue(`expected at most ${max} entries`);
    return given;
  }, z.array(entry).max(max));
}
