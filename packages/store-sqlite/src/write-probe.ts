import { randomBytes, randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  realpathSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { inMemory } from './arguments.ts';

/** More than a failed write can have left free. */
const probeBytes = 64 * 1024;

const followLinks = (path: string): string => (existsSync(path) ? realpathSync(path) : path);
const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/**
 * What the system says to a write like the one that the database at `path` needs in order to grow, or to
 * be copied from `source`: its error, if any. The write goes to a sparse file beside `path`, which is removed.
 */
export function probeWrite(path: string, source: string): unknown {
  if (path === inMemory) return undefined;
  try {
    const end = sizeOf(source) + sizeOf(`${followLinks(source)}-wal`);
    const probe = join(dirname(followLinks(path)), `.tierline-probe-${randomUUID()}`);
    const descriptor = openSync(probe, 'wx', 0o600);
    try {
      // Random, or a file system that compresses would need no room. A short write is no error, but the next is.
      const bytes = randomBytes(probeBytes);
      const written = writeSync(descriptor, bytes, 0, probeBytes, end);
      writeSync(descriptor, bytes, 0, 1, end + written);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
      rmSync(probe);
    }
    return undefined;
  } catch (error) {
    return error;
  }
}
