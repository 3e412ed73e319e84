import { encode, hashOf } from '../bytes.ts';
import { aborted } from '../errors.ts';
import { codeOf, ignoring, nodeModules } from './modules.ts';

const HEARTBEAT_MS = 5000;
/** For a holder whose process cannot be seen from here, or whose id has been used again. */
const SILENCE_MS = 60_000;
const MAX_WAIT_MS = 250;

/** Process ids mean the same to all who share this. */
async function processSpace(): Promise<string> {
  const { fs, os } = nodeModules();
  const namespace = await fs.readlink('/proc/self/ns/pid').catch(() => '');
  return (await hashOf(encode(os.hostname() + namespace))).slice(0, 16);
}

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Whether a live claim other than `own` is in the folder. Dead ones are removed. */
async function hasRival(folder: string, own: string, space: string): Promise<boolean> {
  const { fs, path } = nodeModules();
  for (const name of await fs.readdir(folder)) {
    const [kind, itsSpace, pid] = name.split('-');
    if (kind !== 'lock' || name === own) continue;
    const stats = await fs.lstat(path.join(folder, name)).catch(ignoring('ENOENT'));
    const isFresh = stats && Date.now() - stats.mtimeMs < SILENCE_MS;
    if (isFresh && (itsSpace !== space || isRunning(Number(pid)))) return true;
    if (stats) await fs.rm(path.join(folder, name), { force: true });
  }
  return false;
}

/**
 * Node has no `flock`. Each contender makes a file of its own and holds the lock if it then sees no other. No name is
 * used twice, so removing a dead holder's file cannot race with a new holder.
 */
export async function withFolderLock<Result>(
  folder: string,
  work: () => Promise<Result>,
  signal: AbortSignal | undefined,
): Promise<Result> {
  const { fs, path } = nodeModules();
  const space = await processSpace();
  const release = async (claim: string): Promise<void> => {
    await fs.rm(claim, { force: true });
    await fs.rmdir(folder).catch(() => undefined);
  };
  for (let waitMs = 10; ; waitMs = Math.min(2 * waitMs, MAX_WAIT_MS)) {
    if (signal?.aborted) throw aborted(signal);
    const own = `lock-${space}-${process.pid}-${crypto.randomUUID()}`;
    const claim = path.join(folder, own);
    await fs.mkdir(folder).catch(ignoring('EEXIST'));
    // The last holder may just have removed the folder.
    const isClaimed = await fs.writeFile(claim, '', { flag: 'wx' }).then(() => true, ignoring('ENOENT'));
    const beat = (): Promise<void> => fs.utimes(claim, new Date(), new Date()).catch(() => undefined);
    const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
    try {
      if (isClaimed && !(await hasRival(folder, own, space))) return await work();
    } finally {
      clearInterval(heartbeat);
      await release(claim);
    }
    await new Promise((resolve) => setTimeout(resolve, waitMs * Math.random()));
  }
}
