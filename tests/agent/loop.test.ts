import { createAgent } from '@tierline/agent';
import { describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import { failure } from '../api/chat.ts';
import { CLAUDE, cutOff, GEMINI, GPT, rig, SMALL } from '../router/rig.ts';
import { collect } from '../support/prompt.ts';
import { agentRig, calls, ofType, tool, untilAborted } from './loop-rig.ts';

describe.each([CLAUDE, GPT, GEMINI, SMALL])('on %s', (id) => {
  it('runs calls side by side, streams frames, and logs the results in order', async () => {
    let release = () => {};
    const tools = [
      tool(
        'slow',
        () =>
          new Promise((resolve) => {
            release = () => resolve('Slow');
          }),
        { readOnly: true },
      ),
      tool('quick', ({ to }, { progress }) => {
        progress('Half way', 0.5);
        setTimeout(release);
        return { to };
      }),
    ];
    const { agent, session, results, tierline, mock } = await agentRig(
      [calls(['slow'], ['quick', { to: 'Oslo' }])],
      { tools },
      id,
    );
    const run = await agent.run(session, 'Go');
    const frames: any[] = await collect(run);
    expect(
      ofType(frames, 'tool')
        .map(({ name, stage, progress }) => `${name} ${stage} ${progress}`)
        .sort(),
    ).toEqual(['quick done 1', 'quick progress 0.5', 'quick started 0', 'slow done 1', 'slow started 0']);
    expect(
      ofType(frames, 'text')
        .map(({ text }) => text)
        .join(''),
    ).toBe('Finished');
    expect([frames[0], frames.at(-1)]).toMatchObject([{ type: 'start' }, { type: 'done', text: 'Finished' }]);
    const done = await run.done;
    expect(done).toMatchObject({ id: '1', status: 'done', steps: 2 });
    expect(done.cost).toBeCloseTo((await session.costs()).cost, 9);
    expect((await results()).map(({ content }) => content)).toEqual(['Slow', '{"to":"Oslo"}']);
    const { packId } = await session.item(done.answerId!);
    expect(JSON.stringify(await tierline.replay(packId!))).toContain('Oslo');
    expect(mock.calls).toHaveLength(2);
  });

  it('keeps a partial answer at a cancel, and closes the connection', async () => {
    const stalls = {
      text: 'Half of an answer',
      cut: { after: id === GEMINI ? 1 : -2, how: 'stall' },
    } as const;
    const { agent, session, mock } = await agentRig([stalls], {}, id);
    const run = await agent.run(session, 'Go');
    for await (const frame of run) if (frame.type === 'text') break;
    const { status, answerId } = await run.cancel();
    expect(status).toBe('cancelled');
    expect(await session.item(answerId!)).toMatchObject({
      partial: true,
      text: expect.stringMatching(/^Half/),
    });
    await vi.waitFor(() => expect(mock.calls[0]!.aborted).toBe(true), 60_000);
    expect(await (await agent.run(session, 'Again')).done).toMatchObject({ id: '2', status: 'done' });
  });
});

it('tells the model of each mistake, and goes on', async () => {
  const loop: any = {};
  loop.self = loop;
  const tools = [
    tool('book', () => expect.unreachable()),
    tool('throws', () => Promise.reject(new Error('No seats'))),
    tool('circular', () => loop),
    tool('silent', () => undefined),
    tool('refined', () => 1, {
      input: z.object({}).refine(() => {
        throw new Error('Broken rule');
      }),
    }),
  ];
  const script = [
    calls(['book', { to: 5 }], ['constructor'], ['throws'], ['circular'], ['refined'], ['silent']),
    { ...calls(['silent'], ['book']), truncated: true },
  ];
  const { agent, session, results } = await agentRig(script, { tools });
  expect(await (await agent.run(session, 'Go')).done).toMatchObject({ status: 'done', steps: 3 });
  const errors = [
    /expected string.*to/s,
    /no tool "constructor".*book/,
    /^No seats$/,
    /ran, but.*not JSON/,
    /Broken rule/,
  ];
  expect(await results()).toMatchObject([
    ...errors.map((words) => ({ isError: true, content: expect.stringMatching(words) })),
    { content: 'Done.' },
    { content: 'Done.' },
    { isError: true, content: expect.stringMatching(/length limit/) },
  ]);
});

it('has the recall tools built in, unless recall is off', async () => {
  const { agent, another, session, results, mock } = await agentRig([
    calls(['tierline_search', { query: 'locker' }]),
  ]);
  await session.memories.add('The locker code is 4711.');
  await (await agent.run(session, 'Hello')).done;
  expect((await results())[0].content).toContain('4711');
  await (await another({ recall: false }).run(session, 'Hello again')).done;
  expect(
    mock.calls.map(({ body }: any) => body.tools?.some(({ name }) => name === 'tierline_remember') ?? false),
  ).toEqual([true, true, false]);
});

it('runs no more tools at once than it may', async () => {
  let [now, most] = [0, 0];
  const busy = async () => {
    most = Math.max(most, ++now);
    await new Promise((resolve) => setTimeout(resolve, 5));
    now--;
  };
  const script = [calls(...Array.from({ length: 7 }, (): [string] => ['busy']))];
  const { agent, session, results } = await agentRig(script, {
    tools: [tool('busy', busy, { readOnly: true })],
    parallelTools: 3,
  });
  await (await agent.run(session, 'Go')).done;
  expect([most, (await results()).length]).toEqual([3, 7]);
});

describe('limits', () => {
  const endless = () => Array.from({ length: 9 }, () => calls(['look']));
  const tools = [tool('look', () => 'Seen')];

  it('stop at a number of steps, with every call answered, and can be raised', async () => {
    const { agent, session, results } = await agentRig(endless(), { tools, limits: { steps: 2 } });
    expect(await (await agent.run(session, 'Go')).done).toMatchObject({
      status: 'limited',
      limit: 'steps',
      steps: 2,
    });
    expect(await results()).toHaveLength(2);
    const done = await (await agent.resume(session, { limits: { steps: 20 } }))!.done;
    expect([done.status, done.steps, done.limit]).toEqual(['done', 10, undefined]);
    expect(await agent.resume(session)).toBeUndefined();
  });

  it('stop at a cost, and refuse a model without a price', async () => {
    const dear = endless().map((play) => ({ ...play, usage: { outputTokens: 40_000 } }));
    const { agent, session } = await agentRig(dear, { tools });
    const limits = { cost: 1 };
    expect(await (await agent.run(session, 'Go', { limits })).done).toMatchObject({
      status: 'limited',
      limit: 'cost',
      steps: 2,
    });
    const unknown = await agentRig(endless(), { tools, limits }, 'home:made');
    expect(await (await unknown.agent.run(unknown.session, 'Go')).done).toMatchObject({
      status: 'failed',
      steps: 1,
      error: failure('invalid_option', /no known price/),
    });
  });

  it('stop a model that hangs', async () => {
    const { agent, session } = await agentRig([{ fault: 'hang' }]);
    expect(await (await agent.run(session, 'Go', { limits: { timeMs: 50 } })).done).toMatchObject({
      status: 'limited',
      limit: 'timeMs',
    });
  });
});

it('stops running tools at a cancel, also one that ignores it, and says what is unknown', async () => {
  const tools = [
    tool('heeds', untilAborted, { readOnly: true }),
    tool('deaf', () => new Promise(() => {})),
    tool('later', () => expect.unreachable()),
  ];
  const { agent, another, session, results } = await agentRig([calls(['heeds'], ['deaf'], ['later'])], {
    tools,
    parallelTools: 2,
  });
  for await (const frame of await agent.run(session, 'Go'))
    if (frame.type === 'tool' && frame.name === 'deaf') break;
  await expect(another().run(session, 'More')).rejects.toMatchObject(failure('conflict', /is running/));
  expect(await another().cancel(session)).toMatchObject({ status: 'cancelled' });
  expect((await results()).map(({ content }) => /changed nothing|may or may not/.exec(content)?.[0])).toEqual(
    ['changed nothing', 'may or may not', 'changed nothing'],
  );
});

it('regenerates on a new branch, and keeps the old one', async () => {
  const { agent, session, branch } = await agentRig(
    [{ text: 'One' }, calls(['look']), { text: 'Two' }, { text: 'Three' }, { text: 'Four' }],
    { tools: [tool('look', () => 'Seen')] },
  );
  const first = await (await agent.run(session, 'A')).done;
  await (await agent.run(session, 'B')).done;
  await (await agent.regenerate(session)).done;
  expect(await branch()).toEqual(['A', 'One', 'B', 'Three']);
  await (await agent.regenerate(session, { itemId: first.promptId })).done;
  expect(await branch()).toEqual(['A', 'Four']);
  expect(await session.branches()).toHaveLength(3);
  expect((await agent.runs(session, { before: '4', limit: 2 })).map(({ id }) => id)).toEqual(['3', '2']);
  await expect(agent.regenerate(session, { itemId: first.answerId })).rejects.toMatchObject(
    failure('not_found', /not a user message/),
  );
});

it("resumes after the model's failure, from before its partial answer", async () => {
  const { agent, session, branch } = await agentRig([calls(['look']), cutOff], {
    tools: [tool('look', () => 'Seen')],
  });
  expect(await (await agent.run(session, 'Go')).done).toMatchObject({
    status: 'failed',
    error: { code: 'model_outage' },
  });
  const done = await (await agent.resume(session))!.done;
  expect([done.status, done.error]).toEqual(['done', undefined]);
  expect(await branch()).toEqual(['Go', 'look({})', 'Seen', 'Finished']);
});

it('goes on with another vendor through the router', async () => {
  const { router, tierline, session, plays, asked } = await rig([CLAUDE, GPT, GEMINI]);
  const script = [calls(['look']), cutOff];
  plays[CLAUDE] = () => script.shift()!;
  const agent = createAgent({ tierline, model: router, tools: [tool('look', () => 'Seen')] });
  const frames = await collect(await agent.run(session, 'Go', { routing: { models: [CLAUDE, GEMINI] } }));
  expect(ofType(frames, 'fallback')).toMatchObject([{ model: GEMINI }]);
  expect(frames.at(-1)).toMatchObject({ text: `From ${GEMINI}`, run: { status: 'done' } });
  expect(asked()).toEqual([CLAUDE, CLAUDE, GEMINI]);
});

it('works for many steps in a small window', async () => {
  const script = Array.from({ length: 30 }, () => calls(['look']));
  const tools = [tool('look', (_, { key }) => `${key} ${'many words '.repeat(150)}`, { readOnly: true })];
  const { agent, session, mock } = await agentRig(script, { tools, session: { budget: 4000 } });
  expect(await (await agent.run(session, 'Go')).done).toMatchObject({ status: 'done', steps: 31 });
  expect(Math.max(...mock.calls.map(({ tokens }) => tokens))).toBeLessThanOrEqual(4000);
});

it('refuses bad options and prompts by their place, and stores nothing', async () => {
  const { agent, another, session, branch } = await agentRig([]);
  const look = tool('look', () => 1);
  for (const [options, path] of [
    [{ model: 'gpt-4o' }, 'options.model'],
    [{ tools: [look, look] }, 'options.tools[1].name'],
    [{ tools: [{ ...look, name: 'two words' }] }, 'options.tools[0].name'],
    [{ tools: [{ ...look, name: 'tierline_search' }] }, 'options.tools[0].name'],
    [{ tools: [{ ...look, input: z.string() }] }, 'options.tools[0].input'],
    [{ tools: [{ ...look, input: z.object({ at: z.date() }) }] }, 'options.tools[0].input'],
    [{ tools: [{ ...look, needApproval: true }] }, 'options.tools[0].needApproval'],
    [{ limits: { steps: 0 } }, 'options.limits.steps'],
  ] as const)
    expect(() => another(options)).toThrow(
      expect.objectContaining({ code: 'invalid_option', facts: { path } }),
    );
  await expect(agent.run(session, ' ')).rejects.toMatchObject(failure('invalid_option', /prompt/));
  await expect(agent.run(session, [{ type: 'video' }] as any)).rejects.toMatchObject({
    code: 'invalid_message',
  });
  await expect(agent.run('chat' as any, 'Hi')).rejects.toMatchObject(failure('invalid_option', /a session/));
  await expect(agent.getRun(session, '7')).rejects.toMatchObject({ code: 'not_found' });
  expect([await agent.runs(session), await agent.cancel(session), await branch()]).toEqual([
    [],
    undefined,
    [],
  ]);
});

it('ends when the conversation is reset under a running tool', async () => {
  const tools = [tool('look', (_, { session }) => session.reset())];
  const { agent, session, branch, mock } = await agentRig([calls(['look'])], { tools });
  expect(await (await agent.run(session, 'Go')).done).toMatchObject({
    status: 'cancelled',
    error: { code: 'conflict' },
  });
  expect([await branch(), mock.calls.length]).toEqual([[], 1]);
});

it('asks in a later run before it repeats a call that was cut short, until that has run', async () => {
  const mail = vi.fn<any>(() => 'Sent').mockImplementationOnce(untilAborted);
  const { agent, session } = await agentRig([calls(['mail']), calls(['mail']), calls(['mail'])], {
    tools: [tool('mail', mail as any)],
  });
  for await (const frame of await agent.run(session, 'Go')) if (frame.type === 'tool') break;
  await agent.cancel(session);
  const { approvals } = await (await agent.run(session, 'Go on')).done;
  expect([approvals, mail.mock.calls.length]).toMatchObject([[{ kind: 'retry' }], 1]);
  expect(await (await agent.approve(session, approvals[0]!.id)).done).toMatchObject({ status: 'done' });
  expect(mail).toHaveBeenCalledTimes(3);
});

it('spells out maps, sets and what is thrown without being an Error', async () => {
  const tools = [
    tool('map', () => new Map([['a', new Set([1n])]])),
    tool('throws', () => Promise.reject({ message: 'Declined' })),
  ];
  const { agent, session, results } = await agentRig([calls(['map'], ['throws'])], { tools });
  await (await agent.run(session, 'Go')).done;
  expect((await results()).map(({ content }) => content)).toEqual(['[["a",["1"]]]', 'Declined']);
});
