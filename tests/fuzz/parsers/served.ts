import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { ChatModel } from '@tierline/core';
import { createRouter } from '@tierline/providers';
import { openaiModel } from '@tierline/providers/openai';
import { memoryStore } from '@tierline/store-memory';
import { createRig, type Rig } from '../../server/harness.ts';
import { SEARCHING, type Stage, staged } from '../../server/staging.ts';
import { fillSession, SHARED_WORD } from '../../server/workspace.ts';
import { everythingIn } from '../../support/stores.ts';
import type { Trial } from '../parser.ts';

export const OWNER = 'ada';
export const MODEL = 'gpt-4o';
const SESSION = '/v1/sessions/chat';
const WORKSPACES = join(tmpdir(), `tierline-test-${randomUUID()}`);

/** A server with the session `chat` in the project `team`. It is called directly, with no socket. */
export interface Served extends Required<Pick<Trial, 'stored' | 'use' | 'end'>> {
  readonly rig: Rig;
  /** Of what it holds. They are the same on each server. */
  readonly ids: Readonly<Record<string, string>>;
}

function cannedModel(): ChatModel {
  const search = { name: 'tierline_search', arguments: '{"query": "harbour"}' };
  async function* answer({ messages }: { messages: unknown[] }) {
    const [delta, finish_reason] = JSON.stringify(messages.at(-1)).includes(SEARCHING)
      ? [{ tool_calls: [{ index: 0, id: 'call_1', type: 'function', function: search }] }, 'tool_calls']
      : [{ content: 'Done.' }, 'stop'];
    const usage = { prompt_tokens: 50, completion_tokens: 5 };
    yield {
      model: MODEL,
      choices: [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason }],
      usage,
    };
  }
  const completions = { create: async (body: never) => answer(body) };
  return openaiModel({ baseURL: '', responses: completions, chat: { completions } }, MODEL, { api: 'chat' });
}

export const router = createRouter({ models: [cannedModel()] });

async function newServed(stage: Stage | undefined): Promise<Served & { hasChanged(): Promise<boolean> }> {
  let keys = 0;
  const rig = createRig({
    store: memoryStore(),
    auth: () => OWNER,
    metrics: false,
    rateLimit: false,
    engine: { now: () => Date.UTC(2026, 0, 1), newKey: () => `key${++keys}` },
    agent: { model: router, workspaces: WORKSPACES, gate: { run: async () => ({ ok: true, output: '' }) } },
  });
  const caller = rig.withToken(undefined);
  const workspace = { owner: OWNER, ids: await fillSession(caller, 'chat', 'team', SHARED_WORD) };
  const { ids } = stage ? await staged({ ...rig, as: () => caller }, workspace, stage) : workspace;
  const stored = async (): Promise<string> =>
    (await everythingIn(rig.store)) + (await caller.call('GET', '/v1/projects/team/members')).text;
  await rig.server.tierline.idle();
  const atFirst = await stored();
  const hasChanged = async (): Promise<boolean> => (await stored()) !== atFirst;

  async function use(): Promise<void> {
    if (!(await hasChanged())) return;
    while ((await caller.call('GET', `${SESSION}/runs`)).body.runs?.[0]?.status === 'running')
      await setImmediate();
    // A session may be gone by now, or too large for its budget. Any failure of the server's is in its log.
    for (const path of ['/v1/sessions', `${SESSION}/status`, '/v1/projects/team/export'])
      await caller.call('GET', path);
  }

  async function end(): Promise<void> {
    await rig.server.tierline.idle();
    rmSync(WORKSPACES, { recursive: true, force: true });
    const failure = rig.logs.splice(0).find(({ level }) => level === 'error');
    if (failure) throw new Error(JSON.stringify(failure));
  }

  return { rig, ids: { ...ids }, stored, use, end, hasChanged };
}

let latest: { stage: Stage | undefined; served: Awaited<ReturnType<typeof newServed>> } | undefined;

/** Most inputs change nothing, and then the next gets the same server. */
export async function serve(stage?: Stage): Promise<Served> {
  // The file of an applied artifact ends with each trial.
  if (latest && latest.stage === stage && stage !== 'applied' && !(await latest.served.hasChanged()))
    return latest.served;
  await latest?.served.rig.server.close();
  latest = { stage, served: await newServed(stage) };
  return latest.served;
}
