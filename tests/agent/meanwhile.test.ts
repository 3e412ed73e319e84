import { createAgent } from '@tierline/agent';
import { describe, expect, it, vi } from 'vitest';
import { CLAUDE, cutOff, GEMINI, GPT, rig, SMALL } from '../router/rig.ts';
import { agentRig, calls, tool } from './loop-rig.ts';

// What a host does to a session while a run is at work on it. The rig fails a test whose request was invalid.

const LEFT = { status: 'cancelled', error: { code: 'conflict' } };

/** Gives the changes that go back, and the branch that each leaves. */
async function waysBack({ session }: any) {
  await session.append({ role: 'user', content: 'Earlier' });
  const { id } = await session.checkpoint();
  return {
    reset: { change: () => session.reset(), left: [] },
    restore: { change: () => session.restore(id), left: ['Earlier'] },
  };
}

/** The model's next answer comes after `change`. */
function answerAfter({ plays }: any, change: () => unknown, answer: object, id = CLAUDE) {
  const usual = plays[id];
  plays[id] = async () => {
    plays[id] = usual;
    await change();
    return answer;
  };
}

describe.each([CLAUDE, GPT, GEMINI, SMALL])('on %s', (id) => {
  it.each(['user', 'system', 'tool'] as const)('shows the model a %s message that is added', async (role) => {
    const tools = [
      tool('pay', (_, { session }) =>
        session.append({ role, content: 'During the tool' }).then(() => 'Paid'),
      ),
    ];
    const context = await agentRig([], { tools }, id);
    const { agent, session, mock, branch } = context;
    answerAfter(context, () => session.append({ role, content: 'During the answer' }), calls(['pay']), id);
    expect(await (await agent.run(session, 'Go')).done).toMatchObject({ status: 'done', steps: 2 });
    const texts = ['Go', 'During the answer', 'pay({})', 'During the tool', 'Paid', 'Finished'];
    expect(await branch()).toEqual(texts);
    const sent = JSON.stringify(mock.calls[1]!.body);
    for (const text of ['During the answer', 'During the tool', 'Paid']) expect(sent).toContain(text);
  });

  it("ends when an assistant's message overtakes a tool, and the next run sees the result", async () => {
    const tools = [
      tool('pay', (_, { session }) =>
        session.append({ role: 'assistant', content: 'A colleague' }).then(() => 'Paid'),
      ),
    ];
    const { agent, session, mock } = await agentRig([calls(['pay'])], { tools }, id);
    expect(await (await agent.run(session, 'Go')).done).toMatchObject(LEFT);
    expect(await (await agent.run(session, 'Well?')).done).toMatchObject({ status: 'done' });
    expect(JSON.stringify(mock.calls[1]!.body)).toMatch(/Paid.*A colleague.*Well/);
  });
});

it('leaves a message that is added during the last answer to the next run', async () => {
  const context = await agentRig([]);
  const { agent, session, branch, mock } = context;
  answerAfter(context, () => session.append({ role: 'user', content: 'And more' }), { text: 'Here' });
  expect(await (await agent.run(session, 'Go')).done).toMatchObject({ status: 'done', text: 'Here' });
  expect(await branch()).toEqual(['Go', 'And more', 'Here']);
  await (await agent.run(session, 'Well?')).done;
  expect(JSON.stringify(mock.calls[1]!.body)).toContain('And more');
});

it("runs no call of an answer that an assistant's message has overtaken", async () => {
  const pay = vi.fn();
  const context = await agentRig([], { tools: [tool('pay', pay)] });
  const { agent, session, branch } = context;
  answerAfter(context, () => session.append({ role: 'assistant', content: 'A colleague' }), calls(['pay']));
  expect(await (await agent.run(session, 'Go')).done).toMatchObject(LEFT);
  expect([await branch(), pay.mock.calls]).toEqual([['Go', 'A colleague'], []]);
});

describe.each(['reset', 'restore'] as const)('a %s', (way) => {
  it.each([
    ['calls', 'run', calls(['pay'], ['look'])],
    ['last words', 'run', { text: 'Here' }],
    ['a plan', 'task', { text: 'The plan' }],
    ['half an answer', 'run', cutOff],
  ] as const)('while the model writes %s ends the run, and keeps them aside', async (_, start, answer) => {
    const used = vi.fn();
    const context = await agentRig([], {
      tools: [tool('pay', used), tool('look', used, { readOnly: true })],
    });
    const { agent, session, branch } = context;
    const { change, left } = (await waysBack(context))[way];
    answerAfter(context, change, answer);
    const run = await (await agent[start](session, 'Go')).done;
    expect(run).toMatchObject({ ...LEFT, approvals: [] });
    expect([await branch(), used.mock.calls]).toEqual([left, []]);
    expect((await session.item(run.answerId!)).role).toBe('assistant');
    expect(await (await agent.run(session, 'Anew')).done).toMatchObject({ status: 'done' });
    expect(await branch()).toEqual([...left, 'Anew', 'Finished']);
  });

  it('during a tool begins no other, and logs its result behind the call', async () => {
    const mail = vi.fn();
    const tools = [tool('pay', () => change().then(() => 'Paid')), tool('mail', mail)];
    const context = await agentRig([calls(['pay'], ['mail'])], { tools, parallelTools: 1 });
    const { agent, session, branch, results, mock } = context;
    const { change, left } = (await waysBack(context))[way];
    expect(await (await agent.run(session, 'Go')).done).toMatchObject(LEFT);
    expect([await branch(), mail.mock.calls, mock.calls.length]).toEqual([left, [], 1]);

    await session.choose((await session.branches()).find(({ preview }) => preview.includes('Paid'))!.headId);
    expect(await results()).toMatchObject([
      { content: 'Paid' },
      { isError: true, content: expect.stringContaining('changed nothing') },
    ]);
    expect(await (await agent.run(session, 'Well?')).done).toMatchObject({ status: 'done' });
  });

  it('during a wait for approval keeps the results that there are', async () => {
    const tools = [tool('pay', () => 'Paid'), tool('mail', () => 'Sent', { needsApproval: true })];
    const context = await agentRig([calls(['pay'], ['mail'])], { tools });
    const { agent, session, branch, results } = context;
    const { change, left } = (await waysBack(context))[way];
    const { approvals } = await (await agent.run(session, 'Go')).done;
    await change();
    expect(await (await agent.approve(session, approvals[0]!.id)).done).toMatchObject(LEFT);
    expect(await branch()).toEqual(left);
    await session.choose((await session.branches()).find(({ preview }) => preview.includes('Paid'))!.headId);
    expect(await results()).toMatchObject([{ content: 'Paid' }, { isError: true }]);
  });

  it("is not undone by the router's fallback", async () => {
    const context = await rig([CLAUDE, GPT], { prefer: 'order' });
    const { tierline, router, session, branch, asked } = context;
    const { change, left } = (await waysBack(context))[way];
    answerAfter(context, change, cutOff);
    expect(await (await createAgent({ tierline, model: router }).run(session, 'Go')).done).toMatchObject(
      LEFT,
    );
    expect([await branch(), asked()]).toEqual([left, [CLAUDE]]);
  });
});

it.each([
  ['answers', { text: 'Here' }, 'done'],
  ['fails too', { fault: 'overloaded' }, 'failed'],
] as const)('keeps an added message on the branch when the fallback %s', async (_, second, status) => {
  const context = await rig([CLAUDE, GPT], { prefer: 'order' });
  const { tierline, router, session, branch } = context;
  answerAfter(context, () => session.append({ role: 'user', content: 'First' }), cutOff);
  answerAfter(context, () => session.append({ role: 'user', content: 'Second' }), second, GPT);
  const run = await createAgent({ tierline, model: router }).run(session, 'Go');
  expect(await run.done).toMatchObject({ status });
  expect(await branch()).toEqual(['Go', 'First', 'Second', ...(status === 'done' ? ['Here'] : [])]);
});
