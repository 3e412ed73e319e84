import { copyFileSync, rmSync } from 'node:fs';
import { sqliteStore } from '@tierline/store-sqlite';
import { givenPlan } from '../parent-link.ts';
import { Aim } from './aim.ts';
import { Host } from './host.ts';
import type { KillPlan } from './plan.ts';

const plan = givenPlan<KillPlan>();
const { path, target } = plan;
const aim = new Aim(plan);

async function rehearseMigration(): Promise<void> {
  const copy = `${path}.rehearsal`;
  if (target === 'upgrade') copyFileSync(path, copy);
  const rehearsal = sqliteStore(copy);
  await aim.rehearse(() => rehearsal.getWriter(''));
  await rehearsal.close();
  rmSync(copy);
}

const store = sqliteStore(path);
let host: Host;
if (target === 'creation' || target === 'upgrade') {
  // The first is slower than the real one will be.
  await rehearseMigration();
  await rehearseMigration();
  await aim.perform(() => store.getWriter(''));
  host = new Host(store, plan);
} else {
  host = new Host(store, plan);
  await aim.rehearse(await host.setUp(target));
  await aim.perform(await host.setUp(target));
}
// A kill that comes late still finds it at work. If the parent is gone, the next report fails.
for (;;) await host.turn();
