import type { FsNode, FsStream, Operations, Pyodide } from './child-types.ts';

export interface Scratch {
  /** The regular files in `/scratch`. */
  outputs(): { readonly path: string; readonly content: Uint8Array }[];
  clear(): void;
}

/** Leaves only `/scratch` and `/tmp` writable, up to `maxBytes` together. Both are in memory. */
export function guardScratch({ FS, ERRNO_CODES }: Pyodide, maxBytes: number): Scratch {
  // So that a flood of empty files fills it too.
  const entryBytes = 1024;
  const roots = ['/scratch', '/tmp'].map((path) => FS.lookupPath(path).node);

  /** A folder comes before what it holds. */
  const below = (root: FsNode): [path: string, node: FsNode][] => {
    const found: [string, FsNode][] = [[`/${root.name}`, root]];
    for (const [path, node] of found) {
      if (!FS.isDir(node.mode)) continue;
      for (const [name, child] of Object.entries(node.contents ?? {})) found.push([`${path}/${name}`, child]);
    }
    return found.slice(1);
  };

  const isWritable = (node: FsNode): boolean =>
    roots.includes(node) || (node.parent !== node && isWritable(node.parent));

  const measure = (): number => {
    // A deleted file takes room for as long as it is open.
    const open = FS.streams.flatMap((stream) => (stream && isWritable(stream.node) ? [stream.node] : []));
    const nodes = new Set([...roots.flatMap(below).map(([, node]) => node), ...open]);
    return [...nodes].reduce((sum, node) => sum + entryBytes + (node.usedBytes ?? 0), 0);
  };

  // An upper bound, which is corrected for deletions only when it passes the cap.
  let used = 0;
  const claim = (node: FsNode, bytes: number): void => {
    if (!isWritable(node)) throw new FS.ErrnoError(ERRNO_CODES.EROFS);
    if (bytes <= 0) return;
    if (used + bytes > maxBytes) used = measure();
    if (used + bytes > maxBytes) throw new FS.ErrnoError(ERRNO_CODES.ENOSPC);
    used += bytes;
  };

  const before = (operations: Operations, name: string, guard: Operations[string]): void => {
    const original = operations[name];
    operations[name] = (...args) => {
      guard(...args);
      return original?.(...args);
    };
  };

  const { dir, file } = FS.filesystems.MEMFS.ops_table;
  for (const name of ['mknod', 'symlink']) before(dir.node, name, (parent) => claim(parent, entryBytes));
  for (const name of ['unlink', 'rmdir', 'setattr']) before(dir.node, name, (node) => claim(node, 0));
  before(dir.node, 'rename', (node: FsNode, target: FsNode) => {
    claim(node.parent, 0);
    claim(target, 0);
  });
  before(file.node, 'setattr', (node: FsNode, { size = 0 }: { size?: number }) =>
    claim(node, size - (node.usedBytes ?? 0)),
  );
  before(file.stream, 'write', ({ node }: FsStream, _heap, _offset, length: number, position: number) =>
    claim(node, position + length - (node.usedBytes ?? 0)),
  );

  return {
    outputs: () =>
      below(roots[0] as FsNode)
        .filter(([, node]) => FS.isFile(node.mode))
        .map(([path, { contents, usedBytes }]) => ({
          path: path.slice('/scratch/'.length),
          content: new Uint8Array(
            (contents as Int8Array).buffer,
            (contents as Int8Array).byteOffset,
            usedBytes,
          ),
        })),
    clear() {
      const found = roots.flatMap(below);
      for (const node of [...roots, ...found.map(([, node]) => node)]) node.mode |= 0o700;
      for (const [path, node] of found.reverse()) FS[FS.isDir(node.mode) ? 'rmdir' : 'unlink'](path);
      used = 0;
    },
  };
}
