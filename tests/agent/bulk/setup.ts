import { type BulkOptions, runBulk } from '@tierline/agent';
import { openaiModel } from '@tierline/providers/openai';
import { onTestFinished } from 'vitest';
import { collect, open } from '../../api/chat.ts';
import { clientsOf } from '../../support/mock/clients.ts';
import { type Call, type MockOptions, startMock } from '../../support/mock/server.ts';
import { stringsIn } from '../../support/wire/json.ts';
import { tickets } from './tickets.ts';

export const promptOf = ({ body }: Call) => [...stringsIn(body)].join('\n');
export const ticketsIn = (call: Call) =>
  [...promptOf(call).matchAll(/Ticket (\d+):/g)].map(([, number]) => Number(number));
export const sent = (calls: Call[]) => calls.flatMap(ticketsIn).sort((a, b) => a - b);
export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
export const isReduction = (call: Call) => promptOf(call).includes('<bulk_answer>');

/** Counts the tickets of a batch, or adds up the counts in answers. A lost or doubled one shows in the total. */
export function counting(call: Call, padding = 0) {
  const counts = [...promptOf(call).matchAll(/Count=(\d+)/g)].map(([, count]) => Number(count));
  const count = counts.reduce((sum, more) => sum + more, ticketsIn(call).length);
  return { text: `Count=${count}${' and so on'.repeat(padding)}` };
}

export async function setup(mockOptions: MockOptions = {}, options = {}, sessionOptions = {}) {
  const behaviour: MockOptions = { script: (call) => counting(call), ...mockOptions };
  const mock = await startMock(behaviour);
  onTestFinished(mock.close);
  const clients = clientsOf(mock.url);
  const opened = await open(options, { budget: 8000, ...sessionOptions });
  const { tierline, session } = opened;
  const model = openaiModel(clients.openai, 'gpt-4o');
  const usual = { tierline, session, model, id: 'count', instruction: 'Count them.', budget: 1000 };
  const start = (more: Partial<BulkOptions> = {}) => runBulk({ ...usual, records: tickets(60), ...more });
  const run = async (more: Partial<BulkOptions> = {}) => {
    const job = await start(more);
    return { frames: await collect(job), ...(await job.done) };
  };
  return { ...opened, ...clients, behaviour, calls: mock.calls, url: mock.url, model, start, run };
}
