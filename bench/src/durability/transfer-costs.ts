import { createReadStream, createWriteStream, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Session } from '@tierline/core';
import { sqliteStore } from '@tierline/store-sqlite';
import { withTierline } from '../../../packages/cli/src/playback/engine.ts';
import { liveMemory } from '../scale/memory.ts';
import { timed } from '../scale/timing.ts';
import { onSession } from './lifecycle-costs.ts';

export type TransferCosts = Record<
  | 'exportMs'
  | 'exportBytes'
  | 'heapBeforeBytes'
  | 'peakHeapBytes'
  | 'residentBeforeBytes'
  | 'peakResidentBytes'
  | 'importMs'
  | 'eraseMs',
  number
>;

const SAMPLE_EVERY_CHARS = 1e6;

/** A pass of its own, since the collections would slow the timed one. */
async function peakExportHeap(session: Session): Promise<number> {
  let [peak, unsampled] = [0, SAMPLE_EVERY_CHARS];
  for await (const piece of session.export()) {
    unsampled += piece.length;
    if (unsampled >= SAMPLE_EVERY_CHARS) [peak, unsampled] = [Math.max(peak, liveMemory().heapBytes), 0];
  }
  return peak;
}

/** Every summary descends from an early item, so erasing one has the most to change. */
async function eraseEarlyItem(session: Session): Promise<number> {
  for await (const { id, seq } of session.items()) {
    if (seq === 10) return (await timed(() => session.erase(id)))[0];
  }
  throw new Error('The session has no tenth item.');
}

/** Exports the session in the file, imports that into a new file, and erases an item. Needs a process of its own. */
export function measureTransfer(path: string, folder: string): Promise<TransferCosts> {
  const exported = join(folder, 'export.json');
  return onSession(path, async (session) => {
    const heapBeforeBytes = liveMemory().heapBytes;
    const residentBeforeBytes = process.memoryUsage.rss();
    const [exportMs] = await timed(() => pipeline(session.export(), createWriteStream(exported)));
    const peakResidentBytes = process.resourceUsage().maxRSS * 1024;
    const peakHeapBytes = await peakExportHeap(session);
    const [importMs] = await withTierline(sqliteStore(join(folder, 'imported.db')), (tierline) =>
      timed(() => tierline.import(createReadStream(exported))),
    );
    const eraseMs = await eraseEarlyItem(session);
    const memory = { heapBeforeBytes, peakHeapBytes, residentBeforeBytes, peakResidentBytes };
    return { exportMs, exportBytes: statSync(exported).size, ...memory, importMs, eraseMs };
  });
}
