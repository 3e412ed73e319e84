import type { ToolCall } from '@tierline/core';
import type { Tool } from '../tools/tool.ts';
import type { CallState } from './run-record.ts';
import { unsettledLike } from './unsettled.ts';
import type { Work } from './work.ts';

/** The approval that a call needs before it may run, if any. */
export async function gateFor(
  work: Work,
  call: ToolCall,
  { started, approved }: CallState,
  { tool, input }: { readonly tool: Tool; readonly input: unknown },
): Promise<'tool' | 'retry' | undefined> {
  if (started) return work.setup.toolbox.isRepeatable(call.name) ? undefined : 'retry';
  if (approved) return undefined;
  if ((await unsettledLike(work.claim.session, work.claim.record, call)).length > 0) return 'retry';
  // A rule that fails must not let the call through.
  const isNeeded = await (async (): Promise<unknown> =>
    typeof tool.needsApproval === 'function' ? tool.needsApproval(input) : tool.needsApproval)().catch(
    () => true,
  );
  return isNeeded ? 'tool' : undefined;
}
