import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient, type RemoteSession } from '@tierline/client';
import type { ServerAgentOptions, ServerOptions } from '@tierline/server';
import { expect, onTestFinished, vi } from 'vitest';
import { ORIGIN, type Rig, tokenFor, useRig } from './harness.ts';
import { type Play, scriptedModel } from './scripted-model.ts';

export const eventually = <Result>(check: () => Result) =>
  vi.waitFor(check, { timeout: 30_000, interval: 10 });
export const ofType = (frames: any[], wanted: string) => frames.filter(({ type }) => type === wanted);
export const textIn = (frames: any[]) =>
  ofType(frames, 'text')
    .map(({ text }) => text)
    .join('');
export const calling = (name: string, input: any = {}) => ({ calls: [{ name, input }] });
/** Makes a call wait for its run. */
export const toEnd = { onFrame() {} };
/** Says `Half of`, and no more. */
export const stalling = { text: 'Half of answer', cut: { after: -4, how: 'stall' } } as const;

export function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'tierline-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const clientOf = ({ server }: Rig, user: string) =>
  createClient({
    url: ORIGIN,
    token: () => tokenFor(user),
    retries: 0,
    fetch: (url, init) => server.fetch(new Request(url, init)),
  });

export type Settings = Partial<Omit<ServerOptions, 'agent'>> & {
  agent?: Partial<ServerAgentOptions>;
  usual?: Play;
};

/** A node on which Ann has the session `chat`, in a project that Eddie edits and Vera views. `node` makes another. */
export async function agentRig({ usual, ...settings }: Settings = {}) {
  const model = await scriptedModel(usual);
  onTestFinished(async () => {
    await model.mock.close();
    expect(model.mock.calls.flatMap(({ rejected }) => rejected ?? [])).toEqual([]);
  });
  const node = (own: Partial<ServerOptions> = {}) =>
    useRig({ ...settings, agent: { model: model.router, ...settings.agent }, ...own });
  const rig = node();
  const ann = clientOf(rig, 'ann');
  const chat = await ann.createSession({ id: 'chat', project: 'team' });
  await ann.project('team').share('eddie', 'editor');
  await ann.project('team').share('vera', 'viewer');
  const chatAs = (user: string, on = rig) => clientOf(on, user).session('chat', { owner: 'ann' });
  return { ...model, rig, node, ann, chat, chatAs };
}

/** Resolves once it is connected, to the frames as they come. */
export async function follow(session: RemoteSession, cursor?: string): Promise<any[]> {
  const frames: any[] = [];
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  void (async () => {
    for await (const frame of session.events({ cursor, signal: stop.signal })) frames.push(frame);
  })().catch((error) => frames.push({ type: 'thrown', error }));
  await eventually(() => expect(ofType(frames, 'status')).not.toEqual([]));
  return frames;
}

export const reaching = (session: RemoteSession, status: string) =>
  eventually(async () => {
    const run = await session.runs.get();
    expect(run?.status).toBe(status);
    return run!;
  });
