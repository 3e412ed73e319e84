// Prints the figures for encryption in docs/benchmarks.md: npx tsx tests/encryption/measure.ts
import { randomBytes } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { encryptedStore, type Store } from '@tierline/core';
import { sqliteStore } from '@tierline/store-sqlite';
import { BUDGET, LENGTHS, SyntheticChat } from '../../bench/src/scale/synthetic-chat.ts';
import { medians, timed } from '../../bench/src/scale/timing.ts';
import { withTierline } from '../../packages/cli/src/playback/engine.ts';
import { withScratchFolder } from '../../packages/cli/src/playback/scratch-folder.ts';

const [old, next, indexKey] = [randomBytes(32), randomBytes(32), randomBytes(32)];
const encrypt = (store: Store): Store => encryptedStore(store, { keys: { k1: old }, indexKey });

async function meanMs(count: number, work: () => Promise<unknown>): Promise<number> {
  let total = 0;
  for (let done = 0; done < count; done++) total += (await timed(work))[0];
  return total / count;
}

async function measure(folder: string, wrap: (store: Store) => Store) {
  const chat = new SyntheticChat(LENGTHS.medium);
  const questions = new SyntheticChat(LENGTHS.short);
  const message = () => ({ role: 'user' as const, content: chat.text() });
  const path = join(folder, 'chat.db');
  const turns = await withTierline(wrap(sqliteStore(path)), async (tierline) => {
    const session = await tierline.session('chat', { budget: BUDGET });
    const turnMs = await meanMs(500, () => chat.turn(session));
    return { turnMs, searchMs: await meanMs(50, () => session.search(questions.text())) };
  });
  const fileMB = statSync(path).size / 1e6;

  const appends = await withTierline(wrap(sqliteStore(join(folder, 'more.db'))), async (tierline) => {
    const session = await tierline.session('appends');
    const appendMs = await meanMs(500, () => session.append(message()));
    for (let at = 0; at < 200; at++)
      await (await tierline.session(`s${at}`, { project: 'p' })).append(Array.from({ length: 5 }, message));
    return {
      appendMs,
      projectSearchMs: await meanMs(10, () => tierline.project('p').search(questions.text())),
    };
  });
  return { ...turns, ...appends, fileMB };
}

async function measureEncrypted(folder: string) {
  const figures = await measure(folder, encrypt);
  const keys = { k1: old, k2: next };
  const store = encryptedStore(sqliteStore(join(folder, 'chat.db')), { keys, currentKey: 'k2', indexKey });
  const [reencryptMs, { records }] = await timed(() => store.reencrypt());
  await store.close();
  return { ...figures, reencryptMs, records };
}

console.log(
  'plain',
  await medians(3, () => withScratchFolder((folder) => measure(folder, (store) => store))),
);
console.log('encrypted', await medians(3, () => withScratchFolder(measureEncrypted)));
