import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ServerAgentOptions } from '@tierline/server';
import { scriptedModel } from './scripted-model.ts';
import { SEARCHING } from './staging.ts';

/** Options under which every route can succeed. */
export async function fullAgent(): Promise<{ agent: ServerAgentOptions; remove(): Promise<void> }> {
  const { mock, router } = await scriptedModel(({ body }) =>
    JSON.stringify(body.messages.at(-1)).includes(SEARCHING)
      ? { calls: [{ name: 'tierline_search', input: { query: 'harbour' } }] }
      : {},
  );
  const workspaces = mkdtempSync(join(tmpdir(), 'tierline-test-'));
  return {
    agent: { model: router, workspaces, gate: { run: async () => ({ ok: true, output: '' }) } },
    async remove() {
      await mock.close();
      rmSync(workspaces, { recursive: true });
    },
  };
}
