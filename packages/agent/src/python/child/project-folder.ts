import type { Channel, FsNode, FsStream, Operations, Pyodide } from './child-types.ts';

type Folder = Map<string, Entry>;
type Entry = Folder | { readonly path: string; bytes: number };

/** Mounts `/project` for one run. The host lists the files if Python looks, and sends only those that it opens. */
export function mountProject({ FS, ERRNO_CODES }: Pyodide, channel: Channel): void {
  const entries = new Map<FsNode, Entry>();
  const mountedAt = new Date();
  const fail = (code: keyof typeof ERRNO_CODES): never => {
    throw new FS.ErrnoError(ERRNO_CODES[code]);
  };

  const list = (): Folder => {
    const root: Folder = new Map();
    for (const file of JSON.parse(String(channel.ask('list', '') ?? '[]'))) {
      const names: string[] = file.path.split('/').filter(Boolean);
      let folder = root;
      for (const name of names.slice(0, -1)) {
        if (!(folder.get(name) instanceof Map)) folder.set(name, new Map());
        folder = folder.get(name) as Folder;
      }
      // A project may hold both `a` and `a/b`. The folder wins.
      const name = names.at(-1);
      if (name !== undefined && !folder.has(name)) folder.set(name, file);
    }
    return root;
  };

  // Only the root starts without an entry.
  const folderOf = (node: FsNode): Folder => {
    if (!entries.has(node)) entries.set(node, list());
    return entries.get(node) as Folder;
  };
  const fileOf = (node: FsNode): Exclude<Entry, Folder> | undefined =>
    FS.isFile(node.mode) ? (entries.get(node) as Exclude<Entry, Folder>) : undefined;

  const create = (parent: FsNode | null, name: string, isFolder: boolean): FsNode =>
    Object.assign(FS.createNode(parent, name, isFolder ? 0o40555 : 0o100444, 0), { node_ops, stream_ops });

  const node_ops: Operations = {
    getattr(node: FsNode) {
      const size = fileOf(node)?.bytes ?? 0;
      const times = { atime: mountedAt, mtime: mountedAt, ctime: mountedAt };
      const blocks = { blksize: 4096, blocks: Math.ceil(size / 4096) };
      return {
        dev: 2,
        ino: node.id,
        mode: node.mode,
        nlink: 1,
        uid: 0,
        gid: 0,
        rdev: 0,
        size,
        ...blocks,
        ...times,
      };
    },
    lookup(parent: FsNode, name: string) {
      const entry = folderOf(parent).get(name) ?? fail('ENOENT');
      const node = create(parent, name, entry instanceof Map);
      entries.set(node, entry);
      return node;
    },
    readdir: (node: FsNode) => ['.', '..', ...folderOf(node).keys()],
    setattr: () => fail('EROFS'),
  };

  const stream_ops: Operations = {
    open({ node, shared }: FsStream) {
      const file = fileOf(node);
      if (!file) return;
      shared.content = channel.ask('read', file.path) ?? fail('ENOENT');
      file.bytes = shared.content.length;
    },
    read({ shared }: FsStream, heap: Int8Array, offset: number, length: number, position: number) {
      const bytes = shared.content?.subarray(position, position + length) ?? [];
      heap.set(bytes, offset);
      return bytes.length;
    },
    llseek({ shared, position }: FsStream, offset: number, whence: number) {
      const target = offset + ([0, position, shared.content?.length][whence] ?? 0);
      return target < 0 ? fail('EINVAL') : target;
    },
  };

  FS.mount({ mount: () => create(null, '/', true) }, {}, '/project');
}
