import { runBulk } from '@tierline/agent';
import { createTierline } from '@tierline/core';
import { openaiModel } from '@tierline/providers/openai';
import { sqliteStore } from '@tierline/store-sqlite';
import OpenAI from 'openai';
import { tickets } from './tickets.ts';

const [path = '', url] = process.argv.slice(2);
const tierline = createTierline({ store: sqliteStore(path) });
const job = await runBulk({
  tierline,
  session: await tierline.session('chat'),
  id: 'count',
  records: tickets(120),
  instruction: 'Count them.',
  model: openaiModel(new OpenAI({ baseURL: `${url}/v1`, apiKey: 'test' }), 'gpt-4o'),
  budget: 1000,
  concurrency: 1,
});
await job.done;
