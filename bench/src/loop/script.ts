import * as z from 'zod';
import { Traffic } from '../durability/traffic.ts';
import { median } from '../scale/timing.ts';

export const STEPS = 521;
const REACH = 20;

export const MODEL = 'gpt-4o';
export const PROMPT = 'Read every page.';
export const pageInput = z.object({ page: z.number() });

/** What both loops are put through: a model that answers at once with one call, and a tool that answers at once. */
export class Script {
  private readonly askedAt: number[] = [];
  private readonly pages: string[];

  constructor() {
    const traffic = new Traffic(1);
    this.pages = Array.from({ length: STEPS + 1 }, () => traffic.prose(8));
  }

  nextCall(): { id: string; input: string } {
    const page = this.askedAt.push(performance.now());
    return { id: `call_${page}`, input: JSON.stringify({ page }) };
  }

  /** The next answer, as the one event of a Chat Completions stream. */
  nextChunk(): object {
    const { id, input } = this.nextCall();
    const call = { index: 0, id, type: 'function', function: { name: 'read', arguments: input } };
    const delta = { role: 'assistant', tool_calls: [call] };
    return { id, model: MODEL, choices: [{ index: 0, delta, finish_reason: 'tool_calls' }] };
  }

  /** For a vendor's client. Nothing leaves the process. */
  readonly fetch = async (): Promise<Response> =>
    new Response(`data: ${JSON.stringify(this.nextChunk())}\n\ndata: [DONE]\n\n`, {
      headers: { 'content-type': 'text/event-stream' },
    });

  readonly read = async ({ page }: z.output<typeof pageInput>): Promise<string> => this.pages[page] as string;

  /** From one call of the model to the next: the median of the 40 steps around this one. */
  overheadMs(step: number): number {
    if (this.askedAt.length !== STEPS) throw new Error(`The loop ended after ${this.askedAt.length} steps.`);
    const times = this.askedAt.slice(step - REACH - 1, step + REACH);
    return median(times.slice(1).map((time, index) => time - (times[index] as number)));
  }
}
