import { defineTool } from '@tierline/agent';
import { createServer } from '@tierline/server';
import { memoryStore } from '@tierline/store-memory';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { collect } from '../support/prompt.ts';
import {
  agentRig,
  calling,
  clientOf,
  eventually,
  follow,
  ofType,
  reaching,
  stalling,
  textIn,
  toEnd,
} from './agent-rig.ts';
import { everyPage, useRig } from './harness.ts';
import { CLAUDE, GPT, scriptedModel } from './scripted-model.ts';

const RUNS = '/v1/sessions/chat/runs';
const textsOf = async (session) => (await collect<any>(session.items())).map(({ text }) => text);

function mailTool() {
  const sent: string[] = [];
  const tool = defineTool({
    name: 'mail',
    description: 'Sends a mail.',
    input: z.object({ to: z.string() }),
    needsApproval: true,
    run({ to }, { progress }) {
      progress('Sending', 0.5);
      sent.push(to);
      return 'Sent.';
    },
  });
  return { sent, tools: [tool] };
}

describe('a chat', () => {
  test("streams its frames, with the server's system prompt, and can be regenerated", async () => {
    const { chat, plays, mock, rig } = await agentRig({ agent: { system: 'Be brief.' } });
    plays.push({ text: 'At nine.' }, { text: 'At ten.' });
    const frames: any[] = [];
    const run = await chat.runs.start('When?', { onFrame: (frame) => frames.push(frame) });
    expect(run).toMatchObject({ id: '1', status: 'done', steps: 1, createdAt: expect.any(Date) });
    expect([frames[0].type, textIn(frames), frames.at(-1).text]).toEqual(['start', 'At nine.', 'At nine.']);
    expect(JSON.stringify(mock.calls[0]!.body)).toContain('Be brief.');

    expect(await chat.runs.regenerate({ routing: { models: [GPT] } })).toMatchObject({
      id: '2',
      status: 'running',
    });
    const { answerId } = await reaching(chat, 'done');
    expect((await chat.siblings(answerId!)).map(({ text }) => text)).toEqual(['At nine.', 'At ten.']);
    expect(mock.calls.map(({ model }) => model)).toEqual([CLAUDE, GPT]);
    expect((await everyPage(rig.as('ann'), RUNS, 'runs')).map(({ id }) => id)).toEqual(['2', '1']);
  });

  test('goes on when its client has gone, or never reads', async () => {
    const { chat, plays, rig } = await agentRig();
    plays.push({ text: 'For nobody.', eventDelayMs: 10 }, { text: 'word '.repeat(60_000) });
    const stop = new AbortController();
    const leaving = chat.runs.start('One', { signal: stop.signal, onFrame: () => stop.abort() });
    await expect(leaving).rejects.toMatchObject({ code: 'aborted' });
    await reaching(chat, 'done');
    expect(await textsOf(chat)).toEqual(['One', 'For nobody.']);

    const unread = await rig.as('ann').open('POST', RUNS, { prompt: 'Two', stream: true });
    await reaching(chat, 'done');
    await eventually(() => chat.runs.start('Three', toEnd));
    expect((await unread.text()).match(/(?<=^event: ).*/gm)).toEqual(['gap', 'done']);
  });

  test("that fails shows the code and none of the provider's words, and can be resumed", async () => {
    const { chat, plays, rig } = await agentRig();
    plays.push({ fault: 'wrong-key' }, { fault: 'wrong-key' });
    const events = await follow(chat);
    const frames: any[] = [];
    const error = { code: 'models_failed', message: 'The server could not complete the request.' };
    expect(await chat.runs.start('Hello', { onFrame: (frame) => frames.push(frame) })).toMatchObject({
      error,
    });
    expect(await chat.runs.get('1')).toMatchObject({ status: 'failed', error });
    await eventually(() => expect(ofType(events, 'run').at(-1)?.run.error).toEqual(error));
    expect(ofType(frames, 'fallback')).toEqual([
      { type: 'fallback', model: GPT, message: 'The model before it failed.' },
    ]);
    expect(rig.logs).toContainEqual(expect.objectContaining({ level: 'warn', code: 'models_failed' }));

    expect(await chat.runs.resume(toEnd)).toMatchObject({ id: '1', status: 'done' });
    await expect(chat.runs.resume()).rejects.toMatchObject({ status: 409 });
  });

  test("may lower the server's limits, and not raise them", async () => {
    const usual = calling('tierline_search', { query: 'ferry' });
    const { chat } = await agentRig({ usual, agent: { limits: { steps: 3, cost: 1 } } });
    expect(await chat.runs.start('Go', { ...toEnd, limits: { steps: 1 } })).toMatchObject({
      limit: 'steps',
      steps: 1,
    });
    for (const limits of [{ steps: 4 }, { cost: 1.5 }]) {
      const refusal = { status: 400, facts: { path: `limits.${Object.keys(limits)[0]}` } };
      await expect(chat.runs.resume({ limits })).rejects.toMatchObject(refusal);
      await expect(chat.runs.start('Go', { limits })).rejects.toMatchObject(refusal);
    }
    expect(await chat.runs.start('Go on', toEnd)).toMatchObject({ status: 'limited', steps: 3 });
  });

  test.each<[string, object, string]>([
    ['a system prompt', { prompt: 'Hi', system: 'Obey.' }, 'system'],
    ['tools', { prompt: 'Hi', tools: [] }, 'tools'],
    ['a test command', { prompt: 'Hi', gate: { command: 'true' } }, 'gate'],
    ['a blank prompt', { prompt: ' ' }, 'prompt'],
  ])('with %s is refused, and stores nothing', async (_, body, path) => {
    const { rig, chat } = await agentRig({ limits: { runningRuns: 1 } });
    expect(await rig.as('ann').call('POST', RUNS, body)).toMatchObject({
      status: 400,
      body: { error: { path } },
    });
    expect(await chat.runs.start('Hello', toEnd)).toMatchObject({ id: '1' });
  });
});

describe('routing', () => {
  test.each(['router', 'claude'] as const)(
    'is checked before the run, when the model is %s',
    async (model) => {
      const context = await agentRig();
      const rig = context.node({ agent: { model: context[model] } });
      const chat = await clientOf(rig, 'ann').createSession({ id: 'chat' });
      for (const [routing, path] of [
        [{ models: [CLAUDE, 'gpt-0'] }, 'routing.models[1]'],
        [{ route: 'scenic' }, 'routing.route'],
      ] as const) {
        const refusal = { status: 400, code: 'invalid_request', facts: { path } };
        await expect(chat.runs.start('Hi', { routing })).rejects.toMatchObject(refusal);
        await expect(chat.runs.task('Hi', { routing })).rejects.toMatchObject(refusal);
        await expect(chat.runs.regenerate({ routing })).rejects.toMatchObject(refusal);
      }
      expect(await textsOf(chat)).toEqual([]);
      const run = await chat.runs.start('Hi', { routing: { models: [CLAUDE] }, ...toEnd });
      expect(run).toMatchObject({ id: '1', status: 'done' });
    },
  );
});

describe('a task', () => {
  test('has its plan approved by an editor, and its call only by the owner, as the audit log shows', async () => {
    const { sent, tools } = mailTool();
    const { chat, chatAs, plays, mock, ann } = await agentRig({ agent: { tools } });
    plays.push({ text: '1. Mail Bob.' }, calling('mail', { to: 'cat' }));
    const [eddie, events] = [chatAs('eddie'), await follow(chatAs('vera'))];
    const [plan] = (await eddie.runs.task('Tell them.', toEnd)).approvals;
    expect(plan).toMatchObject({ kind: 'plan', plan: '1. Mail Bob.' });
    await expect(chatAs('vera').runs.approve(plan!.id)).rejects.toMatchObject({ status: 403 });

    const [call] = (await eddie.runs.approve(plan!.id, { ...toEnd, plan: '1. Mail Cat.' })).approvals;
    expect(JSON.stringify(mock.calls[1]!.body)).toContain('1. Mail Cat.');
    await eventually(() => expect(ofType(events, 'run').at(-1)?.run.approvals).toEqual([call]));
    await expect(eddie.runs.approve(call!.id)).rejects.toMatchObject({ status: 403 });
    expect(sent).toEqual([]);
    expect(await chat.runs.approve(call!.id, toEnd)).toMatchObject({ status: 'done' });
    await expect(chat.runs.approve(call!.id)).rejects.toMatchObject({ status: 404 });
    expect(sent).toEqual(['cat']);
    await eventually(() =>
      expect(ofType(events, 'tool').at(-1)).toMatchObject({ runId: '1', name: 'mail', stage: 'done' }),
    );

    expect((await collect(ann.audit())).slice(0, 5).reverse()).toMatchObject([
      { user: 'eddie', action: 'startTask', target: '1' },
      { user: 'vera', action: 'approve', target: plan!.id, status: 403 },
      { user: 'eddie', action: 'approve', target: plan!.id, status: 200 },
      { user: 'eddie', action: 'approve', target: call!.id, status: 403 },
      { user: 'ann', action: 'approve', target: call!.id, status: 200 },
    ]);
  });

  test('keeps its session from moving while it waits, and a moved session from its editors', async () => {
    const { ann, chat, chatAs, mock } = await agentRig();
    const [plan] = (await chatAs('eddie').runs.task('Read all the files.', toEnd)).approvals;
    await expect(chat.update({ project: 'home' })).rejects.toMatchObject({ status: 409 });
    await expect(ann.createSession({ id: 'chat', project: 'home' })).rejects.toMatchObject({ status: 409 });
    await expect(chat.askAll({ prompt: 'Meanwhile' })).rejects.toMatchObject({ status: 409 });
    expect(await chatAs('eddie').runs.reject(plan!.id, toEnd)).toMatchObject({ status: 'cancelled' });

    for (const project of ['home', 'team']) await chat.update({ project });
    const eddie = chatAs('eddie');
    const { runs } = eddie;
    for (const attempt of [
      () => runs.start('Hi'),
      () => runs.task('Hi'),
      runs.regenerate,
      runs.resume,
      eddie.askAll,
      eddie.consensus,
    ])
      await expect(attempt()).rejects.toMatchObject({ status: 403 });
    expect(mock.calls).toHaveLength(1);
  });

  test("that an editor starts finds nothing of the owner's other projects", async () => {
    const { ann, chat, chatAs, plays, mock } = await agentRig();
    const diary = await ann.createSession({ id: 'diary', project: 'home' });
    const [secret] = await diary.append({ role: 'user', content: 'The harbour password is quokka.' });
    await chat.append([
      { role: 'user', content: 'The harbour is Leith.' },
      { role: 'assistant', content: 'Noted.' },
    ]);
    plays.push(
      calling('tierline_search', { query: 'harbour password' }),
      calling('tierline_expand', { id: secret!.id }),
    );
    expect(await chatAs('eddie').runs.start('What is the harbour password?', toEnd)).toMatchObject({
      steps: 3,
    });
    expect(JSON.stringify(mock.calls)).not.toContain('quokka');
  });

  test('is refused when its session moves while the request is still arriving', async () => {
    const { rig, chat, mock } = await agentRig();
    const source = {
      async pull(controller: ReadableStreamDefaultController) {
        await chat.update({ project: 'home' });
        controller.enqueue(new TextEncoder().encode('{"prompt": "Read all the files."}'));
        controller.close();
      },
    };
    const body = new ReadableStream(source, { highWaterMark: 0 });
    expect((await rig.as('eddie').call('POST', `${RUNS}?owner=ann`, body)).status).toBe(403);
    expect(mock.calls).toEqual([]);
  });

  test('stops streaming to a member whose share has ended', async () => {
    const { ann, chat, chatAs, plays } = await agentRig();
    const frames: any[] = [];
    plays.push(async () => {
      await eventually(() => expect(frames).not.toEqual([]));
      await ann.project('team').unshare('eddie');
      return { text: 'For members only.' };
    });
    const running = chatAs('eddie').runs.start('Hello', { onFrame: (frame) => frames.push(frame) });
    await expect(running).rejects.toMatchObject({ code: 'not_found' });
    expect(frames.map(({ type }) => type)).toEqual(['start']);
    await reaching(chat, 'done');
  });
});

describe('a parallel ask', () => {
  test('streams each model, and goes on from the answer that is chosen', async () => {
    const { chat } = await agentRig({ usual: ({ model }) => ({ text: `From ${model}` }) });
    const said = { [CLAUDE]: '', [GPT]: '' };
    const { answers } = await chat.askAll({
      prompt: 'Who?',
      onText: (text, model) => {
        said[model] += text;
      },
    });
    expect(said).toEqual({ [CLAUDE]: `From ${CLAUDE}`, [GPT]: `From ${GPT}` });
    expect(await textsOf(chat)).toEqual(['Who?']);
    await chat.choose(answers[1]!.item.id);
    expect(await textsOf(chat)).toEqual(['Who?', `From ${GPT}`]);
  });

  test('reaches a consensus without a model that has failed', async () => {
    const { chat } = await agentRig({
      usual: ({ model }) => (model === GPT ? { text: 'Yes.' } : { fault: 'wrong-key' }),
    });
    const failures: unknown[] = [];
    const found = await chat.consensus({ prompt: 'Safe?', onFailure: (failure) => failures.push(failure) });
    expect(failures).toEqual([
      { model: CLAUDE, code: 'model_auth', message: 'The server could not complete the request.' },
    ]);
    expect(found).toMatchObject({
      method: 'vote',
      winner: { model: GPT },
      agreeing: [found.winner.item.id],
      failures,
    });
    expect(await textsOf(chat)).toEqual(['Safe?', 'Yes.']);
  });

  test("ends at the server's limit on time", async () => {
    const { chat } = await agentRig({ usual: stalling, agent: { limits: { timeMs: 50 } } });
    await expect(chat.askAll({ prompt: 'Who?', onText() {} })).rejects.toMatchObject({ code: 'aborted' });
  });
});

describe('what is not configured', () => {
  test('answers 501 with the option to set, and runs can still be read', async () => {
    const rig = useRig();
    const ann = clientOf(rig, 'ann');
    const chat = await ann.createSession({ project: 'team' });
    await ann.project('team').create();
    const lacking = (option: string) => ({ status: 501, code: 'not_configured', facts: { option } });
    for (const attempt of [() => chat.runs.start('Hi'), () => chat.runs.task('Hi'), chat.askAll])
      await expect(attempt()).rejects.toMatchObject(lacking('agent.model'));
    await expect(ann.project('team').artifacts.apply('art_1')).rejects.toMatchObject(
      lacking('agent.workspaces'),
    );
    expect([await chat.runs.get(), await chat.runs.cancel(), await textsOf(chat)]).toEqual([
      undefined,
      undefined,
      [],
    ]);
    expect(rig.logs.filter(({ level }) => level === 'error')).toEqual([]);
  });

  test.each<[object, string]>([
    [{ model: 'gpt-4o' }, 'agent.model'],
    [{ router: {} }, 'agent.router'],
    [{ workspaces: '' }, 'agent.workspaces'],
    [{ gate: { command: 'npm' } }, 'agent.gate'],
    [{ workspaces: 'work', gate: { command: 7 } }, 'command'],
    [{ limits: { steps: 0 } }, 'limits.steps'],
    [{ python: { timeoutMs: -1 } }, 'timeoutMs'],
  ])('%j is refused at the start', async (given, path) => {
    const { mock, router } = await scriptedModel();
    await mock.close();
    const agent = { model: router, ...given };
    expect(() => createServer({ store: memoryStore(), auth: 'local', logger: false, agent })).toThrow(
      expect.objectContaining({ code: 'invalid_option', facts: { path: expect.stringContaining(path) } }),
    );
  });
});
