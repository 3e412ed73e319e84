import { createHash } from 'node:crypto';
import { resolve } from 'node:path';

export interface ProjectName {
  readonly owner: string;
  readonly project: string;
}

/** No two of these are one name to a file system that folds case or Unicode, and Windows takes them all. */
const PLAIN = /^(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,63}$/;
const HINT_CHARS = 20;
const DIGEST_CHARS = 40;

function toSegment(id: string): string {
  if (PLAIN.test(id)) return id;
  const hint = id.toLowerCase().replace(/[^a-z0-9]+/g, '_');
  const digest = createHash('sha256').update(JSON.stringify(id)).digest('hex');
  return `${hint.slice(0, HINT_CHARS)}+${digest.slice(0, DIGEST_CHARS)}`;
}

/**
 * Where a server whose `agent.workspaces` is `folder` keeps one project's files: `folder/owner/project`. An id that
 * is not a plain lower-case name is replaced by a digest. A share is of one project, so each has its own root.
 */
export function workspaceFolder(folder: string, { owner, project }: ProjectName): string {
  return resolve(folder, owner === '' ? '_local' : toSegment(owner), toSegment(project));
}
