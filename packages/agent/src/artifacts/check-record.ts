import * as z from 'zod';
import type { ArtifactRecord } from './artifact-record.ts';
import { MAX_FILES } from './bytes.ts';
import { damaged } from './errors.ts';

const hash = z.string().regex(/^[0-9a-f]{64}$/);
const file = z.object({ hash, mode: z.int().optional() }).optional();

const recordSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    version: z.int(),
    kind: z.enum(['file', 'patch']),
    status: z.enum(['proposed', 'applied', 'rejected', 'undone']),
    pending: z.enum(['applied', 'undone']).optional(),
    at: z.number(),
    content: hash,
    changes: z.array(z.object({ path: z.string(), before: file, after: file })).max(MAX_FILES),
    folders: z.array(z.string()).optional(),
  })
  .refine(({ changes }) => new Set(changes.map(({ path }) => path)).size === changes.length)
  // A file writes what `read` gives, under its own name, and nothing else.
  .refine(
    ({ kind, name, content, changes: [only, other] }) =>
      kind === 'patch' || (!other && only?.path === name && only.after?.hash === content),
  );

/** An import can put anything in the journal. Throws `store_damaged`. */
export function checkRecord(id: unknown, value: unknown): ArtifactRecord {
  const { data } = recordSchema.safeParse(value);
  if (data && data.id === id) return value as ArtifactRecord;
  throw damaged("An artifact's record", { id });
}

export function checkLength(value: unknown = 0): number {
  if (typeof value === 'number' && Number.isSafeInteger(value) && value >= 0) return value;
  throw damaged('The list of artifacts');
}
