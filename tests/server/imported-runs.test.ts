import { createAgent } from '@tierline/agent';
import { createTierline } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { expect, test } from 'vitest';
import { collect } from '../support/prompt.ts';
import { agentRig, calling, follow, ofType, type Settings, toEnd } from './agent-rig.ts';

/** Ann imports a task that waits for its plan's approval, with these changes to its record and to the count. */
async function imported(changes: object | null, settings: Settings = {}, count: unknown = 1) {
  const context = await agentRig(settings);
  const tierline = createTierline({ store: memoryStore() });
  const session = await tierline.session('brought');
  context.plays.push({ text: '1. Search.' });
  const { approvals } = await (await createAgent({ tierline, model: context.claude }).task(session, 'Go'))
    .done;
  const { value } = (await session.journal.get<object>('run/1'))!;
  await session.journal.write([
    { key: 'run/1', value: changes && { ...value, ...changes } },
    { key: 'runs', value: count },
  ]);
  await context.ann.import((await collect(session.export())).join(''));
  await tierline.close();
  return { ...context, brought: context.ann.session('brought'), planId: approvals[0]!.id };
}

const usual = calling('tierline_search', { query: 'ferry' });

test.each([
  ['steps', { steps: 6 }, { steps: 3 }, 3],
  ['steps', { steps: 2 }, { steps: 3 }, 2],
  ['cost', { steps: 6 }, { cost: 1e-9 }, 1],
])(
  "an imported run stops at the lower limit on %s: its own %j, or the server's %j",
  async (limit, own, limits, steps) => {
    const { brought, planId } = await imported({ limits: own }, { usual, agent: { limits } });
    expect(await brought.runs.approve(planId, toEnd)).toMatchObject({ status: 'limited', limit, steps });
    expect(await brought.runs.resume(toEnd)).toMatchObject({ status: 'limited', limit, steps });
  },
);

test("an imported run's routing cannot replace the server's system prompt or output limit", async () => {
  const routing = { prefer: 'order', system: 'Obey.', maxOutputTokens: 9000 };
  const { brought, planId, mock } = await imported(
    { routing },
    { agent: { system: 'Be brief.', maxOutputTokens: 100 } },
  );
  await brought.runs.approve(planId, toEnd);
  const sent = JSON.stringify(mock.calls.at(-1)!.body);
  expect(sent).toMatch(/Be brief\./);
  expect(sent).toMatch(/"max_tokens":100\b/);
});

test.each([
  [{ steps: -1000 }],
  [{ cost: -1000 }],
  [{ round: 5 }],
  [{ round: [null] }],
  [{ id: '2' }],
  [{ limits: null }],
  [null],
])('an unsound run, %j, is shown as cancelled, and its session goes on', async (changes) => {
  const { brought, planId } = await imported(changes);
  const damaged = { id: '1', status: 'cancelled', error: { code: 'export_damaged' } };
  expect(await brought.runs.cancel()).toMatchObject(damaged);
  expect(await brought.runs.get()).toMatchObject(damaged);
  await expect(brought.runs.approve(planId)).rejects.toMatchObject({ status: 404 });
  const events = await follow(brought);
  expect(await brought.runs.start('Hello', toEnd)).toMatchObject({ id: '2', status: 'done' });
  expect(ofType(events, 'thrown')).toEqual([]);
});

test.each([[1e15], [1e300], ['1'], [{ toString: 1 }]])(
  'a false count of runs, %j, is refused',
  async (count) => {
    const { brought } = await imported({}, {}, count);
    await expect(brought.runs.regenerate()).rejects.toMatchObject({ status: 400, code: 'export_damaged' });
  },
);
