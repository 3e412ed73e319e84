import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { sqliteStore } from '@tierline/store-sqlite';
import { withTierline } from '../../../packages/cli/src/playback/engine.ts';
import { timed } from '../scale/timing.ts';
import { givenPlan, sendReport } from './parent-link.ts';
import type { WriterPlan, WriterReport } from './writers.ts';

const { targets, textsPath } = givenPlan<WriterPlan>();
const texts: string[] = JSON.parse(readFileSync(textsPath, 'utf8'));

// Loads the tokenizer, which is no part of an append's time.
await withTierline(sqliteStore(':memory:'), async (tierline) =>
  (await tierline.session('warm-up')).append({ role: 'user', content: 'Hello.' }),
);

for (const [path, sessionId] of targets) {
  const report: WriterReport = { appendMs: [], errors: [] };
  const fail = (error: unknown): number => report.errors.push(String(error));
  sendReport({});
  await once(process.stdin, 'data');
  await withTierline(sqliteStore(path), async (tierline) => {
    tierline.on('error', ({ error }) => fail(error));
    const session = await tierline.session(sessionId);
    for (const content of texts) {
      const [ms] = await timed(() => session.append({ role: 'user', content }).catch(fail));
      report.appendMs.push(ms);
    }
  }).catch(fail);
  sendReport(report);
}
process.stdin.destroy();
