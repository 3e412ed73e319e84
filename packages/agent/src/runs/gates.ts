import type { ToolCall } from '@tierline/core';
import type { Tool } from '../tools/tool.ts';
import type { CallState } from './run-record.ts';
import type { Work } from './work.ts';

function canonical({ name, input }: ToolCall): string {
  return JSON.stringify([name, input], (_, value: unknown) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}

async function repeatsUnsettled({ claim: { session, record } }: Work, call: ToolCall): Promise<boolean> {
  for (const [itemId, index] of record.unsettled ?? []) {
    const earlier = (await session.toolCalls(itemId))[index];
    if (earlier && canonical(earlier) === canonical(call)) return true;
  }
  return false;
}

/** The approval that a call needs before it may run, if any. */
export async function gateFor(
  work: Work,
  call: ToolCall,
  { started, approved }: CallState,
  { tool, input }: { readonly tool: Tool; readonly input: unknown },
): Promise<'tool' | 'retry' | undefined> {
  if (started) return work.setup.toolbox.isRepeatable(call.name) ? undefined : 'retry';
  if (approved) return undefined;
  if (await repeatsUnsettled(work, call)) return 'retry';
  // A rule that fails must not let the call through.
  const isNeeded = await (async (): Promise<unknown> =>
    typeof tool.needsApproval === 'function' ? tool.needsApproval(input) : tool.needsApproval)().catch(
    () => true,
  );
  return isNeeded ? 'tool' : undefined;
}
