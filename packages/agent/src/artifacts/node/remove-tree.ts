import { nodeModules } from './modules.ts';

async function makeWritable(folder: string): Promise<void> {
  const { fs, path } = nodeModules();
  await fs.chmod(folder, 0o700);
  for (const entry of await fs.readdir(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) await makeWritable(path.join(folder, entry.name)).catch(() => undefined);
  }
}

/** Also removes read-only folders, such as Go's module cache. It follows no link. */
export async function removeTree(folder: string): Promise<void> {
  const remove = (): Promise<void> =>
    nodeModules().fs.rm(folder, { recursive: true, force: true, maxRetries: 2 });
  await remove().catch(() => makeWritable(folder).then(remove));
}
