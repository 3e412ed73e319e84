import { join } from 'node:path';
import { sqliteStore } from '@tierline/store-sqlite';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { servicesOf } from '../../packages/server/src/server.ts';
import { hasPostgres, newDatabase } from '../support/postgres.ts';
import {
  agentRig,
  clientOf,
  eventually,
  follow,
  newFolder,
  ofType,
  reaching,
  stalling,
  textIn,
  toEnd,
} from './agent-rig.ts';

const encryption = { keys: { k1: 'ab'.repeat(32) }, indexKey: 'cd'.repeat(32) };

/** Each call of what it gives opens the same database again. */
async function newOpener(kind: string) {
  if (kind === 'SQLite') {
    const file = join(newFolder(), 'chat.db');
    return () => sqliteStore(file);
  }
  const { postgresStore } = await import('@tierline/store-postgres');
  const database = await newDatabase();
  onTestFinished(() => database.drop());
  return () => postgresStore(database.url);
}

describe.each(hasPostgres ? ['SQLite', 'PostgreSQL'] : ['SQLite'])('two nodes on %s', (kind) => {
  test("tell of a run's state, catch up after a drop, and keep other journal keys to themselves", async () => {
    const open = await newOpener(kind);
    const { chat, chatAs, node, rig } = await agentRig({ store: open() });
    const there = chatAs('vera', node({ store: open(), agent: undefined }));
    const events = await follow(there);
    const { journal } = await rig.server.tierline.session('chat', { owner: 'ann' });
    const { approvals } = await chat.runs.task('Plan it.', toEnd);
    await journal.write(['host/secret', 'artifact/art_1'].map((key) => ({ key, value: 1 })));
    await eventually(() =>
      expect(ofType(events, 'run').at(-1)?.run).toMatchObject({ status: 'waiting', approvals }),
    );
    const { cursor } = ofType(events, 'run').at(-1);

    await chat.runs.approve(approvals[0]!.id, toEnd);
    const later = await follow(there, cursor);
    expect(ofType(later, 'run')).toMatchObject([
      { run: { status: 'done', approvals: [], createdAt: expect.any(Date) } },
    ]);
    // The answer's text travels apart from the log, and may still be on its way to this node.
    const stored = later.filter(({ type }) => type !== 'text' && type !== 'text_end');
    expect(new Set(stored.map(({ type }) => type))).toEqual(new Set(['ready', 'items', 'run', 'status']));
  });

  test("share a user's bound, and cancel each other's runs and asks", async () => {
    const open = await newOpener(kind);
    const { ann, chat, chatAs, node, rig } = await agentRig({
      store: open(),
      usual: stalling,
      limits: { runningRuns: 2 },
    });
    const there = node({ store: open() });
    const [one, two] = [await ann.createSession(), await ann.createSession()];
    const frames: any[] = [];
    const running = chat.runs.start('Go', { onFrame: (frame) => frames.push(frame) });
    const heard: string[] = [];
    const asking = one.askAll({ prompt: 'Go', onText: (text) => heard.push(text) }).catch((error) => error);
    await eventually(() => expect([textIn(frames), heard.length > 0]).toEqual(['Half of', true]));
    const third = clientOf(there, 'ann').session(two.id);
    await expect(third.runs.start('Go')).rejects.toMatchObject({
      status: 429,
      facts: { limit: 'runningRuns', max: 2 },
    });
    await (await clientOf(there, 'bob').createSession()).runs.start('Go');

    expect(await chatAs('eddie', there).runs.cancel()).toMatchObject({ status: 'cancelled' });
    expect(await chat.item((await running).answerId!)).toMatchObject({ text: 'Half of', partial: true });
    expect(await third.runs.start('Go')).toMatchObject({ status: 'running' });
    // A SQLite file has one node, so its messages stay in the process.
    await clientOf(kind === 'SQLite' ? rig : there, 'ann')
      .session(one.id)
      .runs.cancel();
    expect(await asking).toMatchObject({ code: 'aborted' });
  });

  test('hand a run over when one closes, without being asked', async () => {
    const open = await newOpener(kind);
    const { chat, chatAs, node, rig, plays, mock } = await agentRig({ store: open() });
    plays.push({ fault: 'hang' });
    const running = chat.runs.task('Plan it.', toEnd);
    await eventually(() => expect(mock.calls).toHaveLength(1));
    await rig.server.close();
    expect(await running).toMatchObject({ status: 'interrupted' });

    const [next] = [node({ store: open() }), node({ store: open() })];
    expect(await reaching(chatAs('ann', next), 'waiting')).toMatchObject({
      id: '1',
      approvals: [{ plan: 'Done.' }],
    });
    expect(mock.calls).toHaveLength(2);
  });

  test('carry text in small messages, which are sealed when the store is encrypted', async () => {
    const open = await newOpener(kind);
    const { chat, chatAs, node, rig, plays } = await agentRig({ store: open(), encryption });
    const indexKey = Buffer.from(encryption.indexKey, 'hex').toString('base64');
    const there = kind === 'SQLite' ? rig : node({ store: open(), encryption: { ...encryption, indexKey } });
    const messages: string[] = [];
    there.store.registry!.subscribe((message) => messages.push(message));
    const events = await follow(chatAs('vera', there));
    await eventually(async () => {
      await rig.store.registry!.publish('frames from a stranger');
      expect(messages).not.toEqual([]);
    });
    const text = 'marzipan 🌍 \u0001\n'.repeat(1000);
    plays.push({ text });
    await chat.runs.start('Go');
    await eventually(() => expect(ofType(events, 'text_end')).toEqual([{ type: 'text_end', runId: '1' }]));
    expect(textIn(events)).toBe(text);
    for (const { offset, text: piece } of ofType(events, 'text'))
      expect(text.startsWith(piece, offset)).toBe(true);
    expect(
      messages.map((message) => `${message}${Buffer.from(message.split(' ')[2] ?? '', 'base64')}`).join(),
    ).not.toContain('marzipan');
  });
});

test('deleting a session frees the place of its run', async () => {
  const { ann, chat, mock, plays } = await agentRig({ limits: { runningRuns: 1 } });
  plays.push(stalling);
  const running = chat.runs.start('Go', toEnd);
  await eventually(() => expect(mock.calls).toHaveLength(1));
  await chat.delete();
  await running;
  expect(await (await ann.createSession()).runs.start('Go', toEnd)).toMatchObject({ status: 'done' });
});

test('a burst fills the bound exactly', async () => {
  const { ann } = await agentRig({ usual: stalling, limits: { runningRuns: 3 } });
  const sessions = await Promise.all(Array.from({ length: 8 }, () => ann.createSession()));
  const outcomes = await Promise.all(sessions.map(({ runs }) => runs.start('Go').catch((error) => error)));
  expect(outcomes.map(({ status }) => status).sort()).toEqual([
    ...Array(5).fill(429),
    ...Array(3).fill('running'),
  ]);
});

test('a running node takes up a run on its timer, and frees the place of work that has vanished', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true, advanceTimeDelta: 5 });
  onTestFinished(() => void vi.useRealTimers());
  const open = await newOpener('SQLite');
  let ahead = 0;
  const settings = { store: open(), limits: { runningRuns: 2 }, engine: { now: () => Date.now() + ahead } };
  const { chat, chatAs, node, rig, plays, mock } = await agentRig(settings);
  const there = node({ store: open() });
  plays.push({ fault: 'hang' });
  await chat.runs.start('Go');
  await eventually(() => expect(mock.calls).toHaveLength(1));
  void servicesOf(rig.server)!.kit.runs.counting('ann', () => new Promise(() => undefined));
  await rig.server.close();
  const notes = () => there.store.registry!.list({ owner: '', space: 'work' }, { limit: 10 });
  expect(await notes()).toHaveLength(2);

  await vi.advanceTimersByTimeAsync(10_000);
  await reaching(chatAs('ann', there), 'done');
  await eventually(async () => expect(await notes()).toHaveLength(1));
  ahead = 61_000;
  await vi.advanceTimersByTimeAsync(10_000);
  await eventually(async () => expect(await notes()).toEqual([]));
});

test("a node without a model frees the place of a test that has vanished, and leaves others' runs", async () => {
  const open = await newOpener('SQLite');
  const { chat, chatAs, node, rig, mock } = await agentRig({ store: open(), usual: { fault: 'hang' } });
  await chat.runs.start('Go');
  await eventually(() => expect(mock.calls).toHaveLength(1));
  await new Promise<void>((begun) =>
    servicesOf(rig.server)!.kit.runs.counting('ann', () => new Promise(() => begun())),
  );
  await rig.server.close();

  const engine = { now: () => Date.now() + 61_000 };
  const there = node({ store: open(), agent: { workspaces: newFolder() }, engine });
  const notes = () => there.store.registry!.list({ owner: '', space: 'work' }, { limit: 10 });
  await eventually(async () => expect(await notes()).toHaveLength(1));
  expect(await chatAs('ann', there).runs.get()).toMatchObject({ status: 'interrupted' });
  await there.server.close();
  node({ store: open() });
  await eventually(() => expect(mock.calls).toHaveLength(2));
});

test('a run that is interrupted again and again at one step is left to its user', async () => {
  const open = await newOpener('SQLite');
  const { chat, chatAs, node, rig, mock } = await agentRig({ store: open(), usual: { fault: 'hang' } });
  await chat.runs.start('Go');
  let last = rig;
  for (let calls = 1; calls <= 6; calls++) {
    await eventually(() => expect(mock.calls).toHaveLength(calls));
    await last.server.close();
    last = node({ store: open() });
  }
  await eventually(() => expect(JSON.stringify(last.logs)).toContain('left to its user'));
  expect(await chatAs('ann', last).runs.get()).toMatchObject({ status: 'interrupted' });
});
