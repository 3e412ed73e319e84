import { existsSync, readFileSync } from 'node:fs';
import { createClient } from '@tierline/client';
import { expect, it, onTestFinished } from 'vitest';
import { calling, eventually, reaching, toEnd } from '../server/agent-rig.ts';
import { scriptedModel } from '../server/scripted-model.ts';
import { mockEnvironment } from '../support/mock/server.ts';
import { scratch, start } from './processes.ts';

const from = (path: string) => JSON.stringify(new URL(path, import.meta.url).href);

const CONFIG = `
import { appendFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { anthropicModel } from ${from('../../packages/providers/src/anthropic/index.ts')};

const require = createRequire(${from('')});
const [{ Anthropic }, z] = [require('@anthropic-ai/sdk'), require('zod')];
const mail = {
  name: 'mail',
  description: 'Sends a mail.',
  input: z.object({}),
  run: () => appendFileSync(process.env.OUTBOX, 'sent;'),
};
export default { agent: { model: anthropicModel(new Anthropic(), 'claude-sonnet-4-5'), tools: [mail] } };`;

it("runs a task with the config's agent, and finishes it once after SIGKILL, unasked", async () => {
  const file = scratch();
  const { mock, plays } = await scriptedModel();
  onTestFinished(mock.close);
  plays.push({ text: '1. Mail.' }, calling('mail'), { fault: 'hang' });
  const args = [
    'serve',
    '--db',
    file('chat.db'),
    '--port',
    '0',
    '--local',
    '--config',
    file('config.mjs', CONFIG),
  ];
  const serve = () =>
    start([...args, '--running-runs', '1'], { ...mockEnvironment(mock.url), OUTBOX: file('outbox') });

  const first = await serve();
  const client = createClient({ url: first.url, retries: 0 });
  const chat = await client.createSession({ id: 'chat' });
  const { approvals } = await chat.runs.task('Tell them.', toEnd);
  expect(existsSync(file('outbox'))).toBe(false);
  const broken = chat.runs.approve(approvals[0]!.id, toEnd).catch((error) => error);
  await eventually(() => expect(mock.calls).toHaveLength(3));
  await expect((await client.createSession()).runs.start('Hi')).rejects.toMatchObject({ status: 429 });
  await first.stop('SIGKILL');
  expect(await broken).toMatchObject({ code: 'network' });

  const second = await serve();
  await eventually(() => expect(mock.calls).toHaveLength(4));
  const again = createClient({ url: second.url }).session('chat');
  expect(await reaching(again, 'done')).toMatchObject({ id: '1', kind: 'task' });
  expect(readFileSync(file('outbox'), 'utf8')).toBe('sent;');

  plays.push({ fault: 'hang' });
  const stopped = again.runs.start('More.', toEnd);
  await eventually(() => expect(mock.calls).toHaveLength(5));
  expect((await second.stop()).status).toBe(0);
  expect(await stopped).toMatchObject({ status: 'interrupted' });
});
