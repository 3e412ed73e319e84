import { createRemote } from '@tierline/client';
import { createTierline } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { expect, onTestFinished, test } from 'vitest';
import { collect } from '../support/prompt.ts';
import { agentRig, toEnd } from './agent-rig.ts';
import { ORIGIN, tokenFor } from './harness.ts';

const textOf = async (pieces) => (await collect(pieces)).join('');
const textsOf = async (session) => (await collect<any>(session.items())).map(({ text }) => text);

/** Ann's `chat` has a task that waits for her, and she has a device of her own. */
async function waiting() {
  const context = await agentRig();
  context.plays.push({ text: '1. Search.' });
  expect(await context.chat.runs.task('Go', toEnd)).toMatchObject({ status: 'waiting' });
  const device = createTierline({ store: memoryStore() });
  onTestFinished(() => device.close());
  return { ...context, device, refusal: { code: 'conflict', facts: { runId: '1', status: 'waiting' } } };
}

test('a push waits for the end of a run, while pulls and other sessions go on', async () => {
  const { rig, ann, chat, device, refusal } = await waiting();
  const fetch = (url, init) => rig.server.fetch(new Request(url, init));
  const remote = createRemote({ url: ORIGIN, token: () => tokenFor('ann'), retries: 0, fetch });
  expect(await device.sync(remote)).toMatchObject([{ id: 'chat', outcome: 'synced', pulled: 2 }]);
  const local = await device.session('chat', { project: 'home' });
  await local.append({ role: 'user', content: 'Offline' });
  await (await device.session('notes')).append({ role: 'user', content: 'Noted' });

  expect(await device.sync(remote)).toMatchObject([
    { id: 'chat', outcome: 'failed', error: refusal },
    { id: 'notes', outcome: 'synced', pushed: 1 },
  ]);
  expect(await chat.info()).toMatchObject({ project: 'team', items: 2 });
  expect(await textsOf(ann.session('notes'))).toEqual(['Noted']);

  await chat.runs.cancel();
  expect(await local.sync(remote)).toMatchObject({ outcome: 'synced', pushed: 1 });
  expect(await chat.info()).toMatchObject({ project: 'home', preview: 'Offline' });
});

test('an import that would update a session waits for the end of its run', async () => {
  const { ann, chat, device, refusal } = await waiting();
  const later = async (content) => {
    await device.import(await textOf(chat.export()), { owner: '' });
    const local = await device.session('chat');
    await local.append({ role: 'user', content });
    const file = await textOf(local.export());
    await local.delete();
    return file;
  };
  await expect(ann.import(await later('Too soon'))).rejects.toMatchObject({ status: 409, ...refusal });
  expect(await textsOf(chat)).toEqual(['Go', '1. Search.']);
  expect((await ann.import(await textOf(chat.export()))).sessions).toMatchObject([{ outcome: 'unchanged' }]);

  await chat.runs.cancel();
  expect((await ann.import(await later('Now'))).sessions).toMatchObject([{ outcome: 'updated' }]);
  expect((await textsOf(chat)).at(-1)).toBe('Now');
});
