import { setMaxListeners } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withScratchFolder } from '../../../packages/cli/src/playback/scratch-folder.ts';
import { type Cluster, startCluster } from '../../../scripts/postgres.js';
import { newDatabase } from '../../../tests/support/postgres.ts';
import { sum, timed } from '../scale/timing.ts';
import { audit, type Faults, type Outcome } from './audit.ts';
import { type Service, Services } from './services.ts';
import { User } from './user.ts';

const CATCH_UP_MS = 120_000;
const POLL_MS = 250;

/** The summarizer takes a second, so that a worker is likely to be killed in the middle of a summary. */
const CONFIG = `export default {
  compaction: { cooldownMs: 1000, keepMessages: 4 },
  summarizer: {
    async summarize({ messages }) {
      await new Promise((resolve) => setTimeout(resolve, 1000));
      return { text: 'They talked, up to ' + messages.at(-1).id + '.' };
    },
  },
};`;

export interface Plan {
  readonly sessions: number;
  readonly connections: number;
  readonly budget: number;
  /** For each session, once without faults and once with. */
  readonly turns: number;
}

export interface Phase {
  readonly turnsPerSecond: number;
  /** Ascending. */
  readonly turnMs: readonly number[];
  readonly serverBytes: number;
  readonly workerBytes: number;
}

export interface ClusterRun extends Faults {
  readonly calm: Phase;
  readonly stormy: Phase;
  readonly items: number;
  readonly compactions: number;
  readonly byWorkers: number;
  readonly retries: number;
  readonly drops: number;
  readonly overBudget: number;
  readonly catchUpMs: number;
  /** Processes that ended without being killed. */
  readonly crashed: number;
}

interface Nodes {
  readonly servers: Service[];
  readonly workers: Service[];
}

/** Each fault comes when its share of the turns is done. */
async function phase(
  users: readonly User[],
  turns: number,
  nodes: Nodes,
  faults: (() => Promise<void>)[] = [],
): Promise<Phase> {
  const turnMs: number[] = [];
  const most = { serverBytes: 0, workerBytes: 0 };
  const largest = (services: readonly Service[]): number[] =>
    services.filter(({ isRunning }) => isRunning).map((each) => each.residentBytes());
  let isOver = false;
  const work = timed(() =>
    Promise.all(
      users.map(async (user) => {
        for (let turn = 0; turn < turns; turn++) turnMs.push((await timed(() => user.turn()))[0]);
      }),
    ),
  ).finally(() => {
    isOver = true;
  });
  const oversee = async (): Promise<void> => {
    const steps = faults.length + 2;
    for (let done = 0, polls = 0; !isOver || done < faults.length; polls++) {
      if (done < faults.length && (isOver || turnMs.length >= ((done + 1) / steps) * users.length * turns))
        await faults[done++]?.();
      if (polls % 100 === 0 || isOver) {
        most.serverBytes = Math.max(most.serverBytes, ...largest(nodes.servers));
        most.workerBytes = Math.max(most.workerBytes, ...largest(nodes.workers));
      }
      await sleep(20);
    }
  };
  const [[totalMs]] = await Promise.all([work, oversee()]);
  return { ...most, turnsPerSecond: (turnMs.length / totalMs) * 1000, turnMs: turnMs.sort((a, b) => a - b) };
}

async function outcomeOf(user: User): Promise<Outcome & { byWorkers: number }> {
  const [items, compactions] = await user.persist(async () => {
    const all: Outcome['items'][number][] = [];
    for await (const { seq, text } of user.session.items()) all.push({ seq, text });
    return [all, await user.session.compactions()] as const;
  });
  const byWorkers = compactions.filter(({ method }) => method === 'model').length;
  return { acknowledged: user.acknowledged, followers: user.followers, items, compactions, byWorkers };
}

async function drive(
  plan: Plan,
  services: Services,
  postgres: Cluster,
  options: readonly string[],
  signal: AbortSignal,
): Promise<ClusterRun> {
  const serve = (port = '0'): Promise<Service> => services.start(['serve', '--port', port, ...options]);
  const work = (): Promise<Service> => services.start(['worker', '--concurrency', '16', ...options]);
  // All at once, so that they race to migrate.
  const started = await Promise.all([serve(), serve(), work(), work()]);
  const nodes: Nodes = { servers: started.slice(0, 2), workers: started.slice(2) };
  const urls = nodes.servers.map(({ url }) => url);
  const users = await Promise.all(
    Array.from({ length: plan.sessions }, (_, number) => User.create(number, urls, plan.budget)),
  );
  for (let made = 0; made < plan.connections; made += users.length) {
    await Promise.all(users.slice(0, plan.connections - made).map((user) => user.follow(signal)));
  }

  const calm = await phase(users, plan.turns, nodes);
  const stormy = await phase(users, plan.turns, nodes, [
    () => Promise.all([nodes.servers[0]?.kill(), nodes.workers[0]?.kill()]).then(() => undefined),
    () => postgres.restart('immediate'),
    async () => {
      [nodes.servers[0], nodes.workers[0]] = await Promise.all([
        serve(new URL(urls[0] as string).port),
        work(),
      ]);
    },
  ]);

  const [catchUpMs] = await timed(async () => {
    const isBehind = ({ followers, acknowledged }: User): boolean =>
      followers.some(({ seqs }) => seqs.length < acknowledged.length);
    for (let waited = 0; waited < CATCH_UP_MS && users.some(isBehind); waited += POLL_MS)
      await sleep(POLL_MS);
  });
  const outcomes = await Promise.all(users.map(outcomeOf));
  const faults = outcomes.map(audit);
  const total = (field: keyof Faults): number => sum(faults.map((each) => each[field]));
  return {
    calm,
    stormy,
    catchUpMs,
    lost: total('lost'),
    doubled: total('doubled'),
    compactedTwice: total('compactedTwice'),
    followersAstray: total('followersAstray'),
    items: sum(outcomes.map(({ items }) => items.length)),
    compactions: sum(outcomes.map(({ compactions }) => compactions.length)),
    byWorkers: sum(outcomes.map(({ byWorkers }) => byWorkers)),
    retries: sum(users.map(({ retries }) => retries)),
    overBudget: sum(users.map(({ overBudget }) => overBudget)),
    drops: sum(users.flatMap(({ followers }) => followers.map(({ drops }) => drops))),
    crashed: [...nodes.servers, ...nodes.workers].filter(({ isRunning }) => !isRunning).length,
  };
}

/** Gives `work` a PostgreSQL of its own, which flushes at each commit, and the means to start nodes on it. */
export async function withCluster<Result>(
  work: (setup: { services: Services; postgres: Cluster; url: string; folder: string }) => Promise<Result>,
): Promise<Result> {
  const postgres = await startCluster();
  try {
    const { url } = await newDatabase({ server: postgres.url });
    return await withScratchFolder(async (folder) => {
      const services = await Services.in(folder);
      return work({ services, postgres, url, folder }).finally(() => services.killAll());
    });
  } finally {
    await postgres.remove();
  }
}

/** Two servers and two workers, first left in peace. Then one of each is killed, and PostgreSQL crashes. */
export function runCluster(plan: Plan): Promise<ClusterRun> {
  return withCluster(({ services, postgres, url, folder }) => {
    const config = join(folder, 'config.mjs');
    writeFileSync(config, CONFIG);
    const stop = new AbortController();
    setMaxListeners(0, stop.signal);
    return drive(plan, services, postgres, ['--db', url, '--config', config], stop.signal).finally(() =>
      stop.abort(),
    );
  });
}
