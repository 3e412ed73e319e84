import { join } from 'node:path';
import { createClient } from '@tierline/client';
import { createTierline, type Store } from '@tierline/core';
import { openaiChat } from '@tierline/providers/openai';
import { postgresStore } from '@tierline/store-postgres';
import { sqliteStore } from '@tierline/store-sqlite';
import { Traffic } from '../durability/traffic.ts';
import { median, timed } from '../scale/timing.ts';
import { withCluster } from './run.ts';
import { tokenOf } from './services.ts';
import { turnOf } from './turn.ts';

const BUDGET = 8000;
const [WARM_TURNS, TURNS] = [150, 300];

export interface Overhead {
  readonly title: string;
  readonly libraryMs: number;
  readonly httpMs: number;
  /** Two calls of `/healthz`: what any two requests cost. */
  readonly floorMs: number;
}

/** The same turns, one way and then the other, on one database. */
async function compare(store: Store, url: string, recall: boolean): Promise<Omit<Overhead, 'title'>> {
  const tierline = createTierline({ store });
  const local = await tierline.session(`library ${recall}`, { budget: BUDGET, owner: 'user' });
  const remote = await createClient({ url, token: await tokenOf('user') }).createSession({
    id: `http ${recall}`,
    budget: BUDGET,
  });
  const traffic = new Traffic(1);
  const options = { history: 'new', recall } as const;
  const library: number[] = [];
  const http: number[] = [];
  const floor: number[] = [];
  const ping = async (): Promise<string> => (await fetch(`${url}/healthz`)).text();
  for (let turn = 0; turn < WARM_TURNS + TURNS; turn++) {
    const { request, reply } = turnOf(traffic, `t${turn}`);
    const [libraryMs] = await timed(async () =>
      local.record(openaiChat, reply, { pack: (await local.prepare(openaiChat, request, options)).pack.id }),
    );
    const [httpMs] = await timed(async () =>
      remote.record(openaiChat, reply, {
        pack: (await remote.prepare(openaiChat, request, options)).pack.id,
      }),
    );
    floor.push((await timed(() => ping().then(ping)))[0]);
    library.push(libraryMs);
    http.push(httpMs);
  }
  await tierline.close();
  const warm = (times: number[]): number => median(times.slice(WARM_TURNS));
  return { libraryMs: warm(library), httpMs: warm(http), floorMs: warm(floor) };
}

export function measureOverhead(): Promise<Overhead[]> {
  return withCluster(async ({ services, url, folder }) => {
    const file = join(folder, 'chat.db');
    const overheads: Overhead[] = [];
    for (const [name, db, open] of [
      ['PostgreSQL', url, postgresStore],
      ['SQLite', file, sqliteStore],
    ] as const) {
      const server = await services.start(['serve', '--port', '0', '--db', db]);
      for (const recall of [true, false]) {
        overheads.push({
          title: `${name}, recall ${recall ? 'on' : 'off'}`,
          ...(await compare(open(db), server.url, recall)),
        });
      }
      await server.kill();
    }
    return overheads;
  });
}
