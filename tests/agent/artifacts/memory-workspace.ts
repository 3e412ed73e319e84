import type { Workspace } from '@tierline/agent';

/** The Workspace port as a browser host might write it. */
export function memoryWorkspace(
  initial: Record<string, string> = {},
): Workspace & { texts(): Record<string, string> } {
  const files = new Map(
    Object.entries(initial).map(([path, text]) => [path, new TextEncoder().encode(text)]),
  );
  let queue: Promise<unknown> = Promise.resolve();
  return {
    texts: () =>
      Object.fromEntries(
        [...files].map(([path, bytes]) => [
          path,
          new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes),
        ]),
      ),
    async read(path) {
      const content = files.get(path);
      return content && { content };
    },
    write: async (path, { content }) => void files.set(path, content.slice()),
    remove: async (path) => void files.delete(path),
    async list(folder) {
      const prefix = folder && `${folder}/`;
      const below = [...files.keys()].filter((path) => path.startsWith(prefix));
      const entries = below.map((path) => path.slice(prefix.length).split('/'));
      const types = new Map(entries.map(([name = '', more]) => [name, more ? 'folder' : 'file'] as const));
      return types.size > 0 ? [...types].map(([name, type]) => ({ name, type })) : undefined;
    },
    lock(work) {
      const result = queue.then(work);
      queue = result.catch(() => undefined);
      return result;
    },
  };
}
