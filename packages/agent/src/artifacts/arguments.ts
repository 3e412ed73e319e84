import * as z from 'zod';
import { port } from '../check.ts';

const label = z.string().max(1024);
// `instanceof` is false for bytes from another realm.
const isBytes = (value: unknown): boolean => Object.prototype.toString.call(value) === '[object Uint8Array]';

const provenance = z.strictObject({
  sessionId: label,
  agent: label,
  runId: label,
  packId: label,
  itemId: label,
  model: label,
});

const newArtifact = z.strictObject({
  name: z.string().min(1),
  provenance: provenance.optional(),
  key: z.string().min(1).optional(),
});

export const newFile = newArtifact.extend({
  content: z.custom(
    (value) => typeof value === 'string' || isBytes(value),
    'expected a string or a Uint8Array',
  ),
});

const path = z.string();
const edit = z.union(
  [
    z.strictObject({ path, oldText: z.string(), newText: z.string() }),
    z.strictObject({ path, content: z.string() }),
    z.strictObject({ path, delete: z.literal(true) }),
  ],
  'expected a path with either oldText and newText, or content, or delete: true',
);

export const newPatch = newArtifact
  .extend({ patch: z.string().optional(), edits: z.array(edit).max(1000).optional() })
  .refine(({ patch, edits }) => patch !== undefined || edits !== undefined, 'expected patch or edits');

export const listOptions = z
  .strictObject({
    sessionId: label,
    runId: label,
    status: z.enum(['proposed', 'applied', 'rejected', 'undone']),
    limit: z.int().min(1).max(500),
    cursor: z.string().regex(/^\d{1,15}$/, 'expected the cursor of a page'),
  })
  .partial();

export const workspacePort = port('a Workspace', 'read', 'list', 'write', 'remove', 'lock');
export const gatePort = port('a Gate', 'run');
export const projectPort = port('a Project', 'addFiles', 'removeFiles');
export const artifactsOptions = z.strictObject({ workspace: workspacePort, gate: gatePort }).partial();
export const applyOptions = z.strictObject({ signal: port('an AbortSignal', 'throwIfAborted').optional() });
