import { createTierline, encryptedStore } from '@tierline/core';
import { openaiChat, openaiModel } from '@tierline/providers/openai';
import { createServer } from '@tierline/server';
import { postgresStore } from '@tierline/store-postgres';
import { sqliteStore } from '@tierline/store-sqlite';
import Database from 'better-sqlite3';
import { expect, it, onTestFinished, vi } from 'vitest';
import { scratch } from '../commands/processes.ts';
import { clientsOf } from '../support/mock/clients.ts';
import { hasPostgres, newDatabase } from '../support/postgres.ts';
import { type Studio, startStudio } from './rig.ts';

const ask = (content: string) => ({ model: 'gpt-5.4', messages: [{ role: 'user' as const, content }] });
const EMBEDDER = `export default { embedder: { id: 'mine', embed: async (texts) => texts.map(() => [1, 2]) } };`;

it("changes nothing in a host's database by looking at it", async () => {
  const config = ['--config', 'config.mjs'];
  const studio = await startStudio({
    files: { 'config.mjs': EMBEDDER },
    mock: { script: () => ({ fault: 'hang' }) },
  });
  await studio.kill();

  // A session past its retention, with a summary that waits for the host's worker and a run that its node left.
  const model = openaiModel(clientsOf(studio.mock.url).openai, 'gpt-5.4');
  const node = createServer({
    store: sqliteStore(studio.db),
    auth: 'local',
    logger: false,
    agent: { model },
    queue: { enqueue: async () => undefined },
    engine: { summarizer: { summarize: async () => ({ text: 'Short.' }) } },
  });
  const session = await node.tierline.session('trip', { project: 'shop', budget: 3000 });
  await node.tierline.project('shop').setRetention({ maxAgeMs: 1 });
  let packId = '';
  for (let turn = 0; turn < 12; turn++) {
    const { pack } = await session.prepare(openaiChat, ask(`Ferry ${turn} ${'at noon '.repeat(150)}`), {
      history: 'new',
    });
    await session.append({ role: 'assistant', content: `Booked ${turn}.` });
    packId = pack.id;
  }
  await node.fetch(
    new Request('http://localhost/v1/sessions/trip/runs', { method: 'POST', body: '{"prompt": "Go."}' }),
  );
  await vi.waitFor(() => expect(studio.mock.calls).toHaveLength(1), { timeout: 30_000 });
  await node.close();

  const file = new Database(studio.db, { readonly: true });
  onTestFinished(() => void file.close());
  const tables = file.prepare("select name from sqlite_master where sql like 'create table%'").pluck().all();
  const contents = () => tables.map((name) => [name, file.prepare(`select * from "${name}"`).all()]);
  const before = contents();

  await studio.restart(config);
  const item = packId.replace(/p\d+$/, '1');
  const views =
    'items status packs compaction compactions checkpoints recovery costs charges runs branches memories';
  for (const path of [
    '/v1/sessions',
    '/studio/projects',
    '/studio/sessions/trip/turns',
    ...['files', 'memories', 'artifacts', 'costs'].map((view) => `/v1/projects/shop/${view}`),
    ...views.split(' ').map((view) => `/v1/sessions/trip/${view}`),
    ...['', '/replay', `/explain/${item}`].map((view) => `/v1/sessions/trip/packs/${packId}${view}`),
  ])
    expect([path, (await studio.call(path)).status]).toEqual([path, 200]);
  const remote = studio.client.session('trip');
  await remote.pack({ draft: 'Which ferry?' });
  expect(await remote.search('ferry')).not.toEqual([]);
  for await (const { type } of remote.events()) if (type === 'status') break;
  expect(await studio.kill('SIGTERM')).toBe(0);

  expect(contents()).toEqual(before);
  expect(studio.mock.calls).toHaveLength(1);

  // What it writes itself, it embeds.
  await studio.restart(config);
  await (await studio.client.createSession({ id: 'own' })).append({ role: 'user', content: 'Ferry.' });
  await vi.waitFor(async () => expect(await studio.client.session('own').search('boat')).not.toEqual([]), {
    timeout: 30_000,
  });
});

async function expectToFollow(studio: Studio, host: ReturnType<typeof createTierline>) {
  onTestFinished(() => host.close());
  const session = await host.session('trip', { project: 'shop' });
  await session.prepare(openaiChat, ask('Book the ferry.'));
  const types: string[] = [];
  const leaving = new AbortController();
  const following = (async () => {
    for await (const { type } of studio.client.session('trip').events({ signal: leaving.signal }))
      types.push(type);
  })().catch(() => undefined);
  const expectFrames = async (...expected: string[]) => {
    await vi.waitFor(() => expect(types).toEqual(expected), { timeout: 30_000 });
    types.length = 0;
  };
  await expectFrames('ready', 'status');

  await session.prepare(openaiChat, { ...ask('Book the ferry.'), model: 'gpt-5.4-mini' });
  await expectFrames('status');
  expect((await studio.call('/studio/sessions/trip/turns')).json().total).toBe(2);
  await session.charge({
    model: 'gpt-5.4',
    usage: { inputTokens: 9, outputTokens: 9, cacheReadTokens: 0, cacheWriteTokens: 0 },
  });
  await expectFrames('status');
  await session.append({ role: 'assistant', content: 'Booked.' });
  await expectFrames('items', 'status');
  expect((await studio.call('/studio/projects')).json().projects).toEqual([{ id: 'shop' }]);
  leaving.abort();
  await following;
}

it("follows a host's packs, charges and messages in an encrypted database", async () => {
  const [key, indexKey, db] = ['1'.repeat(64), '2'.repeat(64), scratch()('host.db', '')];
  const env = { TIERLINE_KEYS: `k1:${key}`, TIERLINE_INDEX_KEY: indexKey };
  const studio = await startStudio({ keys: [], env, args: ['--db', db] });
  await expectToFollow(
    studio,
    createTierline({ store: encryptedStore(sqliteStore(db), { keys: { k1: key }, indexKey }) }),
  );
});

it.skipIf(!hasPostgres)('does so in PostgreSQL, and shows no password', async () => {
  const { url, drop } = await newDatabase();
  onTestFinished(drop);
  const studio = await startStudio({ keys: [], env: { TIERLINE_DB: url } });
  await expectToFollow(studio, createTierline({ store: postgresStore(url) }));
  expect((await studio.call('/studio/setup')).json().database).toBe(url.replace(/:[^:@]*@/, '@'));
});
