import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineTool } from '@tierline/agent';
import { createClient } from '@tierline/client';
import { listen } from '@tierline/server';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { agentRig, calling, eventually, toEnd } from './agent-rig.ts';
import { createRig, tokenFor } from './harness.ts';

test('a request that offers HTTP/2 is answered as plain HTTP, body and all', async () => {
  const listener = await listen(createRig().server);
  onTestFinished(() => listener.close());
  const headers = {
    authorization: `Bearer ${await tokenFor('ann')}`,
    connection: 'Upgrade, HTTP2-Settings',
    upgrade: 'h2c',
    'http2-settings': '',
  };
  const sent = request(`${listener.url}/v1/sessions`, { method: 'POST', headers }).end('{"id":"chat"}');
  const [response] = await once(sent, 'response');
  expect(response.statusCode).toBe(201);
  expect(JSON.parse((await response.toArray()).join(''))).toMatchObject({ id: 'chat' });
});

test('a connection that has sent nothing does not hold up the end', async () => {
  const listener = await listen(createRig().server, { graceMs: 3_600_000 });
  const socket = connect(Number(new URL(listener.url).port), '127.0.0.1');
  await once(socket, 'connect');
  await fetch(`${listener.url}/healthz`);
  await Promise.all([listener.close(), once(socket.resume(), 'close')]);
  expect(socket.destroyed).toBe(true);
});

test("a run's stream gets its last frame, though its tool outlasts the wait for requests", async () => {
  let finish: (() => void) | undefined;
  const run = () => new Promise<void>((resolve) => (finish = resolve));
  const tools = [defineTool({ name: 'slow', description: 'Waits.', input: z.object({}), run })];
  const { rig } = await agentRig({ usual: calling('slow'), agent: { tools } });
  const { url, close } = await listen(rig.server, { graceMs: 1 });
  const chat = createClient({ url, token: () => tokenFor('ann') }).session('chat');
  const running = chat.runs.start('Go', toEnd);
  await eventually(() => expect(finish).toBeDefined());
  const [last] = await Promise.all([running, close(), sleep(20).then(finish)]);
  expect(last.status).toBe('interrupted');
});
