import { createAgent, defineTool } from '@tierline/agent';
import { onTestFinished } from 'vitest';
import * as z from 'zod';
import { CLAUDE, rig } from '../router/rig.ts';
import type { Behaviour } from '../support/mock/server.ts';
import { collect } from '../support/prompt.ts';

export const calls = (...wanted: [string, any?][]): Behaviour => ({
  calls: wanted.map(([name, input = {}]) => ({ name, input })),
});

export const tool = (name: string, run: (input: any, context: any) => unknown, more = {}) =>
  defineTool({
    name,
    description: `Does ${name}.`,
    input: z.object({ to: z.string().optional() }),
    run,
    ...more,
  });

export const untilAborted = (_: unknown, { signal }: any) =>
  new Promise((_resolve, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

export const ofType = (frames: any[], wanted: string) => frames.filter(({ type }) => type === wanted);

/** An agent on a vendor's real SDK, whose model plays `script` in order and then says "Finished". */
export async function agentRig(script: Behaviour[], options: any = {}, id = CLAUDE) {
  const context = await rig([id], { session: options.session });
  const { session: _, ...agentOptions } = options;
  context.plays[id] = () => script.shift() ?? { text: 'Finished' };
  const another = (more = {}) => {
    const made = createAgent({
      tierline: context.tierline,
      model: context.model(id),
      ...agentOptions,
      ...more,
    });
    onTestFinished(() => made.close({ graceMs: 0 }));
    return made;
  };
  const results = async (): Promise<any[]> =>
    (await collect(context.session.items())).flatMap(({ message }: any) => message.results ?? []);
  return { ...context, agent: another(), another, results };
}
