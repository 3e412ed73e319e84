import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { mockEnvironment } from '../support/mock/server.ts';
import { API_KEY, startStudio, useStudio } from './rig.ts';

const toEnd = { onFrame() {} };

describe('with keys', () => {
  const studio = useStudio({
    sample: true,
    files: { 'work/a.txt': 'old\n', 'work/.env': `OPENAI_API_KEY=${API_KEY}` },
    args: ['--workspace', 'work', '--test', 'env; cat .env; grep new a.txt', '--log-level', 'debug'],
  });
  const asked = () => studio.mock.calls.map(({ model }) => model);
  const lastTurn = async (id: string) =>
    (await studio.call(`/studio/sessions/${id}/turns?limit=1`)).json().turns[0];
  const resend = async (id: string, model: string, pack?: string) =>
    studio.call(`/studio/sessions/${id}/packs/${pack ?? (await lastTurn(id)).packId}/resend`, { model });
  afterEach(() => {
    studio.mock.calls.length = 0;
    Object.assign(studio.mock.options, { script: undefined, apiKey: undefined });
  });

  it('has two priced models a key, and answers with the first unless another is chosen', async () => {
    const { models, missingKeys, gate } = (await studio.call('/studio/setup')).json();
    expect([models.length, missingKeys, gate]).toEqual([6, [], 'env; cat .env; grep new a.txt']);
    const chat = await studio.client.createSession({ id: 'each' });
    await chat.runs.start('Hi', toEnd);
    for (const { id } of models) {
      const run = await chat.runs.start(`Hi, ${id}`, { ...toEnd, routing: { models: [id] } });
      expect([run.status, run.cost > 0]).toEqual(['done', true]);
    }
    expect(asked()).toEqual([models[0], ...models].map(({ id }) => id));
  });

  it.each([{ models: ['gpt-0'] }, { models: [] }, { route: 'none' }])(
    'refuses the routing %j at once',
    async (routing) => {
      const chat = await studio.client.createSession({});
      const refusal = await studio.call(`/v1/sessions/${chat.id}/runs`, { prompt: 'Hi', routing });
      expect([refusal.status, refusal.json().error.path]).toEqual([400, expect.stringMatching(/^routing\./)]);
      expect((await chat.info()).items).toBe(0);
    },
  );

  it('tells the cause of a failure without the key, and falls back to nobody', async () => {
    // The mock echoes a key that it refuses.
    studio.mock.options.apiKey = 'another';
    const chat = await studio.client.createSession({ id: 'refused' });
    const { error } = await chat.runs.start('Hi', toEnd);
    expect(error).toEqual({ code: 'model_auth', message: expect.stringContaining('claude-sonnet-4-6') });
    expect(asked()).toEqual(['claude-sonnet-4-6']);

    const answers = [
      await resend('refused', 'gpt-5.4'),
      await studio.call('/v1/sessions/each/ask-all', { prompt: 'Hi' }),
      await studio.call('/v1/sessions/refused/runs'),
    ];
    for (const { text } of answers) expect(text).toContain('401');
    expect(JSON.stringify([error, answers, studio.output])).not.toContain(API_KEY);
  });

  it('applies an artifact through a gate that sees no key', async () => {
    const edits = [{ path: 'a.txt', oldText: 'old', newText: 'new' }];
    studio.mock.options.script = ({ index }) =>
      index === 0 ? { calls: [{ name: 'propose_patch', input: { name: 'fix', edits } }] } : {};
    await (await studio.client.createSession({ project: 'shop' })).runs.start('Fix it.', toEnd);
    const [{ id }] = (await studio.call('/v1/projects/shop/artifacts')).json().artifacts;
    const { text } = await studio.call(`/v1/projects/shop/artifacts/${id}/apply`, {});
    expect(text).toContain('CI=1');
    expect(text).not.toContain(API_KEY);
    expect(readFileSync(join(studio.folder, 'work/a.txt'), 'utf8')).toBe('new\n');
  });

  it.each(['claude-haiku-4-5', 'gpt-5.4', 'gemini-2.5-pro'])(
    'resends a pack to %s, and only charges for it',
    async (model) => {
      const sample = await studio.host().session('tierline-sample');
      const [before, costs, turn] = [await sample.info(), await sample.costs(), await lastTurn(sample.id)];
      studio.mock.options.script = () => ({
        text: 'Looking.',
        calls: [{ name: 'run', input: { command: 'ls' } }],
      });
      const resent = (await resend(sample.id, model)).json();
      expect(resent).toMatchObject({ model, text: expect.stringMatching(/Looking\.[\s\S]*ls/) });
      expect(resent.changes.some((change: string) => change.includes('translated'))).toBe(
        !model.startsWith('claude'),
      );

      const [call, ...others] = studio.mock.calls;
      expect([call!.model, call!.rejected, others]).toEqual([model, undefined, []]);
      const original: any = await studio.host().replay(turn.packId);
      const sent = JSON.stringify(call!.body);
      for (const part of [
        'You are a coding agent',
        'Before we merge',
        ...original.tools.map((tool: any) => tool.description),
      ])
        expect(sent).toContain(part);
      expect(sent.length).toBeGreaterThan(JSON.stringify(original).length * 0.9);

      expect(await sample.info()).toEqual({ ...before, updatedAt: expect.any(Date) });
      expect(await lastTurn(sample.id)).toEqual(turn);
      expect(resent.cost).toBeGreaterThan(0);
      expect((await sample.costs()).cost).toBeCloseTo(costs.cost + resent.cost, 8);
    },
  );

  it.each(['gpt-5.4', 'gemini-2.5-pro'])(
    "resends %s's tool round, with its reasoning and tools, to Claude",
    async (model) => {
      studio.mock.options.script = ({ index }) =>
        index === 0 ? { thinking: 'Hm.', calls: [{ name: 'list_files' }] } : {};
      const chat = await studio.client.createSession({ id: model, project: 'shop' });
      await chat.runs.start('What is there?', { ...toEnd, routing: { models: [model] } });
      expect((await resend(model, 'claude-haiku-4-5')).status).toBe(200);
      const { tools, messages } = studio.mock.calls[2]!.body as any;
      expect(tools.find(({ name }: any) => name === 'read_file').input_schema.required).toEqual(['path']);
      expect(JSON.stringify(messages)).toContain('a.txt');
    },
  );

  it("refuses to resend another session's pack, to an unknown model or past a limit", async () => {
    const { packId } = await lastTurn('each');
    expect((await resend('tierline-sample', 'gpt-5.4', packId)).status).toBe(404);
    expect((await resend('each', 'gpt-0')).status).toBe(400);
    const sample = await studio.host().session('tierline-sample');
    for (const room of [0, 0.0001]) {
      await sample.update({ spendingLimit: (await sample.costs()).cost + room });
      expect((await resend(sample.id, 'gpt-5.4')).status).toBe(402);
    }
    expect(asked()).toEqual([]);
  });

  it('leaves a run that a kill cut off to the user', async () => {
    studio.mock.options.script = ({ index }) => (index === 0 ? { fault: 'hang' } : {});
    const chat = await studio.client.createSession({ id: 'cut' });
    const { id } = await chat.runs.start('Hi');
    await vi.waitFor(() => expect(asked()).toHaveLength(1), { timeout: 30_000 });
    await studio.restart();
    expect([(await chat.runs.get(id)).status, asked().length]).toEqual(['interrupted', 1]);
    expect((await chat.runs.resume(toEnd)).status).toBe('done');
  });
});

it("takes keys from .env, and a config's options under its own", async () => {
  const unset = Object.fromEntries(Object.keys(mockEnvironment('')).map((name) => [name, undefined]));
  const config = "export default { spending: { session: 1, project: 9 }, agent: { system: 'Be brief.' } };";
  const studio = await startStudio({ env: unset, files: { 'config.mjs': config } });
  writeFileSync(
    join(studio.folder, '.env'),
    `\uFEFFOPENAI_API_KEY="sk-file"\r\nOPENAI_BASE_URL=${studio.mock.url}/v1 # mock\r\n`,
  );
  await studio.restart([
    '--config',
    'config.mjs',
    '--model',
    'llama3:8b',
    '--session-limit',
    '2',
    '--steps',
    '7',
  ]);

  expect((await studio.call('/studio/setup')).json()).toMatchObject({
    models: [{ id: 'llama3:8b' }],
    limits: { steps: 7, sessionSpending: 2, projectSpending: 9 },
  });
  await (await studio.client.createSession({})).runs.start('Hi', toEnd);
  expect(studio.mock.calls).toMatchObject([{ model: 'llama3:8b', key: 'sk-file' }]);
  expect(JSON.stringify(studio.mock.calls[0]!.body)).toContain('Be brief.');
});

it("uses a config's router as it is, and lists its models", async () => {
  const from = (path: string) => JSON.stringify(new URL(path, import.meta.url).href);
  const config = `
    import { createRouter } from ${from('../../packages/providers/src/index.ts')};
    import { openaiModel } from ${from('../../packages/providers/src/openai/index.ts')};
    import { clientsOf } from ${from('../support/mock/clients.ts')};
    const { openai } = clientsOf(process.env.ANTHROPIC_BASE_URL);
    const models = ['gpt-4.1', 'gpt-4o'].map((id) => openaiModel(openai, id));
    export default { agent: { model: createRouter({ models, prefer: 'order' }) } };`;
  const studio = await startStudio({ files: { 'config.mjs': config }, args: ['--config', 'config.mjs'] });
  expect((await studio.call('/studio/setup')).json().models).toMatchObject([
    { id: 'gpt-4.1' },
    { id: 'gpt-4o' },
  ]);
  studio.mock.options.script = ({ index }) => (index === 0 ? { fault: 'overloaded' } : {});
  expect((await (await studio.client.createSession({})).runs.start('Hi', toEnd)).status).toBe('done');
  expect(studio.mock.calls.map(({ model }) => model)).toEqual(['gpt-4.1', 'gpt-4o']);
});
