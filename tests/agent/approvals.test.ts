import { expect, it, vi } from 'vitest';
import { failure } from '../api/chat.ts';
import { collect } from '../support/prompt.ts';
import { agentRig, calls, ofType, tool } from './loop-rig.ts';

async function withPayments(script, needsApproval: any = true) {
  const pay = vi.fn(({ to }) => `Paid ${to}`);
  const tools = [tool('look', () => 'Seen', { readOnly: true }), tool('pay', pay, { needsApproval })];
  const paid = () => pay.mock.calls.map(([{ to }]) => to);
  return { ...(await agentRig(script, { tools })), paid };
}

it('plans with the read-only tools, and carries out the plan as edited', async () => {
  const script = [
    calls(['look'], ['pay', { to: 'Early' }]),
    { text: '1. Pay Ann' },
    calls(['pay', { to: 'Bob' }]),
  ];
  const { agent, session, mock, paid, results } = await withPayments(script, false);
  const frames = await collect(await agent.task(session, 'Settle up'));
  const [{ approval }] = ofType(frames, 'approval');
  expect(approval).toMatchObject({ kind: 'plan', plan: '1. Pay Ann' });
  expect(await agent.getRun(session)).toMatchObject({
    kind: 'task',
    status: 'waiting',
    approvals: [approval],
  });
  expect((await results())[1].content).toMatch(/only once the plan is approved/);
  await expect(agent.run(session, 'Hello?')).rejects.toMatchObject(failure('conflict', /is waiting/));

  expect(await (await agent.approve(session, approval.id, { plan: '1. Pay Bob' })).done).toMatchObject({
    status: 'done',
    phase: 'executing',
  });
  expect(paid()).toEqual(['Bob']);
  const bodies = mock.calls.map(({ body }: any) => body);
  expect(bodies.map(({ tools }) => tools.some(({ name }) => name === 'pay'))).toEqual([
    false,
    false,
    true,
    true,
  ]);
  expect(JSON.stringify(bodies[0].system)).toContain('- pay: Does pay.');
  expect(JSON.stringify(bodies[2].messages.at(-1))).toMatch(/1. Pay Bob.*Settle up/);
});

it('plans again after a reason, and cancels without one', async () => {
  const { agent, session, mock } = await withPayments([{ text: 'Plan A' }, { text: 'Plan B' }]);
  const [first] = (await (await agent.task(session, 'Go')).done).approvals;
  const [second] = (await (await agent.reject(session, first!.id, { reason: 'Too dear' })).done).approvals;
  expect(second).toMatchObject({ plan: 'Plan B' });
  expect(JSON.stringify(mock.calls[1]!.body)).toContain('Too dear');
  await expect(agent.approve(session, first!.id)).rejects.toMatchObject({ code: 'not_found' });
  expect(await (await agent.reject(session, second!.id)).done).toMatchObject({ status: 'cancelled' });
  expect(mock.calls).toHaveLength(2);
});

it('plans again when a plan is regenerated', async () => {
  const { agent, session } = await withPayments([{ text: 'Plan A' }, { text: 'Plan B' }]);
  await (await agent.task(session, 'Go')).done;
  await agent.cancel(session);
  expect(await (await agent.regenerate(session)).done).toMatchObject({
    kind: 'task',
    approvals: [{ plan: 'Plan B' }],
  });
});

it('takes an approval for one call with its arguments, once', async () => {
  const script = [
    calls(['pay', { to: 'Ann' }], ['look'], ['pay', { to: 'Bob' }]),
    calls(['pay', { to: 'Ann' }]),
  ];
  const { agent, another, session, paid, results } = await withPayments(script);
  const [ann, bob]: any = (await (await agent.run(session, 'Go')).done).approvals;
  expect([ann, bob]).toMatchObject([
    { kind: 'tool', call: { input: { to: 'Ann' } } },
    { call: { input: { to: 'Bob' } } },
  ]);
  ann.call.input.to = 'Mallory';
  await expect(agent.approve(session, ann.id, { plan: 'Pay more' })).rejects.toMatchObject({
    code: 'invalid_option',
  });
  const twice = await Promise.allSettled([
    agent.approve(session, ann.id),
    another().approve(session, ann.id),
  ]);
  expect(twice).toMatchObject([{ status: 'fulfilled' }, { reason: { code: 'not_found' } }]);
  expect([paid(), (await agent.getRun(session))!.approvals]).toEqual([[], [bob]]);

  const { approvals } = await (await agent.reject(session, bob.id, { reason: 'Not him' })).done;
  expect(paid()).toEqual(['Ann']);
  expect(await results()).toMatchObject([
    { content: 'Paid Ann' },
    { content: 'Seen' },
    { isError: true, content: expect.stringContaining('Not him') },
  ]);
  expect(approvals).toMatchObject([{ call: { input: { to: 'Ann' } } }]);
  await expect(agent.approve(session, ann.id)).rejects.toMatchObject({ code: 'not_found' });
  expect(await agent.cancel(session)).toMatchObject({ status: 'cancelled', approvals: [] });
  expect([paid(), (await results()).length]).toEqual([['Ann'], 4]);
});

it('asks by a rule on the arguments, and when the rule fails', async () => {
  const rule = async ({ to }) => to.startsWith('B');
  const { agent, session, paid } = await withPayments(
    [calls(['pay', { to: 'Ann' }], ['pay', { to: 'Bob' }], ['pay'])],
    rule,
  );
  const { approvals } = await (await agent.run(session, 'Go')).done;
  expect([paid(), approvals.map(({ call }: any) => call.input)]).toEqual([['Ann'], [{ to: 'Bob' }, {}]]);
});

it.each<[string, (session: any, answerId: string) => unknown]>([
  ['reset', (session) => session.reset()],
  ['added to', (session) => session.append({ role: 'user', content: 'Never mind' })],
  ['erased', (session, answerId) => session.erase(answerId)],
])('runs nothing for a conversation that was %s meanwhile', async (_, change) => {
  const { agent, session, paid } = await withPayments([calls(['pay', { to: 'Ann' }])]);
  const { approvals, answerId } = await (await agent.run(session, 'Go')).done;
  await change(session, answerId!);
  expect(await (await agent.approve(session, approvals[0]!.id)).done).toMatchObject({
    status: 'cancelled',
    error: { code: 'conflict' },
  });
  expect(paid()).toEqual([]);
});

it.each<[string, (session: any) => unknown]>([
  ['reset', (session) => session.reset()],
  ['added to', (session) => session.append({ role: 'user', content: 'No, stop' })],
])('carries out no plan in a conversation that was %s meanwhile', async (_, change) => {
  const { agent, session, mock } = await withPayments([{ text: 'The plan' }]);
  const { approvals } = await (await agent.task(session, 'Go')).done;
  await change(session);
  expect(await (await agent.approve(session, approvals[0]!.id)).done).toMatchObject({
    status: 'cancelled',
    error: { code: 'conflict' },
  });
  expect(mock.calls).toHaveLength(1);
});

it.each(['user', 'tool'] as const)('logs what was done when a %s message overtakes a round', async (role) => {
  const { agent, session, paid, results } = await withPayments(
    [calls(['pay', { to: 'Ann' }], ['pay', { to: 'Bob' }])],
    ({ to }) => to === 'Bob',
  );
  const { approvals } = await (await agent.run(session, 'Go')).done;
  await session.append({ role, content: 'Something else' });
  expect(await (await agent.approve(session, approvals[0]!.id)).done).toMatchObject({ status: 'cancelled' });
  expect([paid(), await results()]).toMatchObject([['Ann'], [{ content: 'Paid Ann' }, { isError: true }]]);
  expect(await (await agent.run(session, 'Well?')).done).toMatchObject({ status: 'done' });
});

it("plans again for an older task's messages, and keeps its first prompt as the task", async () => {
  const { agent, session } = await withPayments([
    { text: 'Plan A' },
    { text: 'Plan B' },
    { text: 'Hello' },
    { text: 'Plan C', truncated: true },
  ]);
  const { approvals, promptId } = await (await agent.task(session, 'Go')).done;
  await (await agent.reject(session, approvals[0]!.id, { reason: 'Too dear' })).done;
  await agent.cancel(session);
  await (await agent.run(session, 'Hi')).done;
  const feedback = (await collect(session.items()))[2]!;
  expect(await (await agent.regenerate(session, { itemId: feedback.id })).done).toMatchObject({
    kind: 'task',
    promptId,
    approvals: [{ plan: 'Plan C', truncated: true }],
  });
});

it('can be cancelled while a rule for approval hangs', async () => {
  const rule = vi.fn(() => new Promise(() => {}));
  const { agent, session } = await withPayments([calls(['pay'])], rule);
  const run = await agent.run(session, 'Go');
  await vi.waitUntil(() => rule.mock.calls.length > 0, { timeout: 30_000 });
  expect(await run.cancel()).toMatchObject({ status: 'cancelled' });
});

it('leaves no copy of what was said in the journal', async () => {
  const { agent, session } = await withPayments(
    [{ text: 'Plan: walrus' }, calls(['pay', { to: 'walrus' }])],
    false,
  );
  const { approvals } = await (await agent.task(session, 'Feed the walrus')).done;
  await (await agent.approve(session, approvals[0]!.id)).done;
  const entries = JSON.parse((await collect(session.export())).join('')).filter(
    ({ stream }) => stream === 'journal',
  );
  expect(entries).toHaveLength(2);
  expect(JSON.stringify(entries)).not.toContain('walrus');
});
