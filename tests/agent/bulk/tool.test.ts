import { bulkTool, createAgent } from '@tierline/agent';
import { expect, it, onTestFinished } from 'vitest';
import * as z from 'zod';
import { collect } from '../../api/chat.ts';
import { counting, promptOf, sent, setup, ticketsIn, upTo } from './setup.ts';
import { tickets } from './tickets.ts';

/** An agent whose model calls the tool once for each prompt. */
async function agentOn(records, work = (call): any => counting(call)) {
  const input = { instruction: 'Count them.', count: 60 };
  const script = (call) => {
    if (!call.body.tools) return work(call);
    return call.body.messages.at(-1).role === 'tool' ? {} : { calls: [{ name: 'tickets', input }] };
  };
  const { tierline, session, model, ...rest } = await setup({ script });
  const settings = { name: 'tickets', description: 'Reads all tickets.', model, budget: 1000 };
  const tools = [bulkTool({ ...settings, input: z.object({ count: z.number() }), records })];
  const agent = createAgent({ tierline, model, tools, recall: false });
  onTestFinished(() => agent.close());
  const ask = async () => {
    const frames = await collect(await agent.run(session, 'How many?'));
    return { frames, result: rest.calls.at(-1)!.body.messages.at(-1).content };
  };
  return { ...rest, ask, session };
}

it('gives the loop its digest as the result, once, and its progress as tool frames', async () => {
  const { calls, ask, texts, session } = await agentOn(({ count }) => tickets(count));
  const { frames, result } = await ask();
  expect(frames.at(-1).run.cost).toBeCloseTo((await session.costs()).cost, 9);
  expect(result).toContain('Count=60');
  expect(promptOf(calls.at(-1)!)).not.toContain('Ticket');
  expect((await texts()).filter((text) => text.includes('Count='))).toHaveLength(1);
  const steps = frames.filter(({ stage }) => stage === 'progress');
  expect(steps.map(({ message }) => message)).toContain('Read 60 of 60 records');
  const shares = steps.map(({ progress }) => progress);
  expect(shares).toEqual(shares.toSorted());
  expect(new Set(shares).size).toBeGreaterThan(4);
});

it('retries only what failed when it is called again, and starts afresh when the records have changed', async () => {
  let [isDown, count] = [true, 60];
  const work = (call) =>
    isDown && ticketsIn(call).includes(30) ? { fault: 'server-error' } : counting(call);
  const { calls, ask } = await agentOn(() => tickets(count), work);
  expect((await ask()).result).toContain('(model_outage)');
  isDown = false;
  expect((await ask()).result).toContain('Count=60');
  expect(sent(calls.filter(({ reply }) => reply))).toEqual(upTo(60));
  count = 70;
  expect((await ask()).result).toContain('Count=70');
});

it('tells the model of a job that failed', async () => {
  const { ask } = await agentOn(
    () => tickets(5),
    () => ({ fault: 'wrong-key' }),
  );
  const { frames } = await ask();
  expect(frames.filter(({ stage }) => stage === 'failed')).toHaveLength(1);
  expect(frames.at(-1).run.status).toBe('done');
});

it('refuses a tool without records', async () => {
  const { model } = await setup();
  expect(() => bulkTool({ name: 'a', description: 'b', model } as any)).toThrow(/options\.records/);
});
