import { statSync } from 'node:fs';
import { join } from 'node:path';
import { type BulkResult, runBulk } from '@tierline/agent';
import { type ChatModel, createTierline } from '@tierline/core';
import { openaiModel } from '@tierline/providers/openai';
import { sqliteStore } from '@tierline/store-sqlite';
import { withScratchFolder } from '../../../packages/cli/src/playback/scratch-folder.ts';
import { liveMemory } from '../scale/memory.ts';
import { LENGTHS, SyntheticChat } from '../scale/synthetic-chat.ts';

const SAMPLES = 10;

export interface BulkMeasurement {
  /** After each tenth of the records, and then at the end of the reductions. */
  readonly heapBytes: readonly number[];
  /** What the answers add up to. */
  readonly counted: number;
  readonly calls: number;
  readonly ms: number;
  readonly rerunMs: number;
  readonly rerunCalls: number;
  readonly textBytes: number;
  readonly fileBytes: number;
}

/** Counts a batch's records, or adds up the counts in answers, in about 140 tokens. */
function countingModel(onCall: () => void): ChatModel {
  const chat = new SyntheticChat(LENGTHS.medium, { seed: 11 });
  async function* answer(body: unknown): AsyncGenerator<object> {
    onCall();
    const prompt = JSON.stringify(body);
    const counts = Array.from(prompt.matchAll(/Count=(\d+)/g), ([, count]) => Number(count));
    const count = counts.reduce((sum, more) => sum + more, prompt.split('</bulk_record>').length - 1);
    const delta = { role: 'assistant', content: `Count=${count}. ${chat.text()}` };
    yield { object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason: 'stop' }] };
  }
  const endpoint = { create: async (body: unknown): Promise<unknown> => answer(body) };
  return openaiModel({ baseURL: '', responses: endpoint, chat: { completions: endpoint } }, 'gpt-4o');
}

async function measure(total: number, project: string | undefined, path: string): Promise<BulkMeasurement> {
  const tierline = createTierline({ store: sqliteStore(path) });
  const session = await tierline.session('bulk', { project });
  const heapBytes: number[] = [];
  let [calls, textBytes] = [0, 0];
  const model = countingModel(() => calls++);

  const run = async (isSampled: boolean): Promise<BulkResult> => {
    async function* records(): AsyncGenerator<string> {
      const chat = new SyntheticChat(LENGTHS.medium);
      for (let count = 1; count <= total; count++) {
        const text = chat.text();
        yield text;
        if (!isSampled) continue;
        textBytes += text.length;
        if (count % (total / SAMPLES) === 0) heapBytes.push(liveMemory().heapBytes);
      }
    }
    const settings = { id: 'count', instruction: 'Count the records.', budget: 8000 };
    const result = await (await runBulk({ tierline, session, model, records: records(), ...settings })).done;
    if (result.error) throw new Error(result.error.message);
    return result;
  };

  const start = performance.now();
  const { text } = await run(true);
  const first = { ms: performance.now() - start, calls };
  heapBytes.push(liveMemory().heapBytes);
  const again = performance.now();
  await run(false);
  const rerun = { rerunMs: performance.now() - again, rerunCalls: calls - first.calls };
  await tierline.close();
  const counted = Number(/\d+/.exec(text)?.[0]);
  return { ...first, ...rerun, heapBytes, counted, textBytes, fileBytes: statSync(path).size };
}

// An exit removes the scratch folder.
process.once('SIGINT', () => process.exit(130));

const [total, project] = process.argv.slice(2);
const result = await withScratchFolder((folder) => measure(Number(total), project, join(folder, 'bulk.db')));
process.stdout.write(JSON.stringify(result));
