import { join } from 'node:path';
import { artifactsOf, artifactTools, createAgent, nodeWorkspace } from '@tierline/agent';
import { createClient } from '@tierline/client';
import { createTierline } from '@tierline/core';
import { modelCatalog } from '@tierline/providers';
import type * as Hooks from '@tierline/react';
import { createServer, listen } from '@tierline/server';
import { sqliteStore } from '@tierline/store-sqlite';
import { onTestFinished } from 'vitest';
import { newFolder } from '../server/agent-rig.ts';
import { scriptedModel } from '../server/scripted-model.ts';

export const SETTINGS = { budget: 4000, project: 'shop' };

export const notes = (count: number, words = 'A note.') =>
  Array.from({ length: count }, (_, index) => ({
    role: index % 2 ? ('assistant' as const) : ('user' as const),
    content: `${index}: ${words}`,
  }));

export function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

export const textsOf = (items: readonly { text: string }[]) => items.map(({ text }) => text);

export interface RigOptions {
  tools?: any[];
  hasAgent?: boolean;
  summarizer?: any;
  /** Stands between the client and the server. */
  proxy?(name: string, send: () => Promise<Response>): Promise<Response>;
}

/**
 * The session `chat` in a SQLite file. `newSource` is one more tab. `host` is another program's engine on that
 * file, and `calls` names each read or write that the sources have made.
 */
export async function hooksRig(
  hooks: typeof Hooks,
  kind: 'local' | 'remote',
  { tools = [], hasAgent = true, summarizer, proxy = (_, send) => send() }: RigOptions = {},
) {
  const folder = newFolder();
  const { mock, plays, claude: model } = await scriptedModel();
  onTestFinished(mock.close);
  const newStore = () => sqliteStore(join(folder, 'chat.db'));
  const newEngine = (options = {}) => {
    const tierline = createTierline({ store: newStore(), models: modelCatalog(), ...options });
    onTestFinished(() => tierline.close());
    return tierline;
  };
  const engine = newEngine();
  const host = await engine.session('chat', SETTINGS);
  const calls: string[] = [];
  const open = { connections: 0 };

  const serve = async (port = 0) => {
    const agent = hasAgent ? { model, tools, workspaces: join(folder, 'work') } : undefined;
    const listener = await listen(
      createServer({ store: newStore(), auth: 'local', agent, engine: { summarizer }, logger: false }),
      {
        port,
        graceMs: 0,
      },
    );
    onTestFinished(listener.close);
    return listener;
  };
  const listener = kind === 'remote' ? await serve() : undefined;

  const remote = () => {
    const watched = (url: string, init: RequestInit) => {
      const name = new URL(url).pathname.split('/').at(-1)!;
      calls.push(name);
      if (name === 'events') {
        open.connections++;
        init.signal?.addEventListener('abort', () => open.connections--);
      }
      return proxy(name, () => fetch(url, init));
    };
    return hooks.remoteSource(createClient({ url: listener!.url, retries: 0, fetch: watched }));
  };

  const watchedSession = (session: any) =>
    new Proxy(session, {
      get(target, name: string) {
        if (typeof target[name] !== 'function') return target[name];
        return (...args: unknown[]) => {
          calls.push(name);
          if (name !== 'watch') return target[name](...args);
          open.connections++;
          return target.watch(...args).then((stop: () => void) => () => {
            open.connections--;
            stop();
          });
        };
      },
    });

  const local = () => {
    const tierline = newEngine({ summarizer });
    const options = { workspace: nodeWorkspace(newFolder()) };
    const agent = createAgent({ tierline, model, tools: [...tools, ...artifactTools(options)] });
    onTestFinished(() => agent.close({ graceMs: 0 }));
    return hooks.localSource({
      tierline: { ...tierline, session: async (...args) => watchedSession(await tierline.session(...args)) },
      agent: hasAgent ? agent : undefined,
      artifacts: (project) => artifactsOf(project, options),
    });
  };

  const newSource = kind === 'remote' ? remote : local;
  const props = { source: newSource(), sessionId: 'chat' };
  const restart = () => serve(Number(new URL(listener!.url).port));
  return { props, newSource, newEngine, engine, host, model, plays, calls, open, listener, restart };
}
