/**
 * The real `tierline studio`, from the sources, in a folder and a home of its own, with every vendor mocked.
 *
 *   const studio = await startStudio({ mock: { script: () => ({ text: 'Hello.' }) } }); // ends with the test
 *   const studio = useStudio({ keys: [], sample: true }); // one for a whole `describe`
 *
 *   const chat = await studio.client.createSession({ id: 'trip', budget: 4000 });
 *   studio.mock.options.script = () => ({ text: 'Half an answer', cut: { after: 3, how: 'stall' } });
 *   await studio.kill();
 *   await studio.restart();
 *
 * The models are claude-sonnet-4-6 (the default, which also summarizes and judges), claude-haiku-4-5, gpt-5.4,
 * gpt-5.4-mini, gemini-2.5-pro and gemini-2.5-flash. A run that a kill cut off stays `interrupted` until it is
 * resumed or cancelled.
 */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createClient } from '@tierline/client';
import { createTierline, type Tierline } from '@tierline/core';
import { sqliteStore } from '@tierline/store-sqlite';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { root } from '../../scripts/process.js';
import { caller } from '../commands/processes.ts';
import { type Mock, type MockOptions, mockEnvironment, startMock } from '../support/mock/server.ts';
import { builtApp } from './app.ts';

export const API_KEY = 'sk-rig-0123456789abcdefghijklmnop';
const KEYS = ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY', 'GEMINI_API_KEY'] as const;

export interface StudioOptions {
  /** The keys that are set. Default: all three. */
  readonly keys?: readonly (typeof KEYS)[number][];
  readonly mock?: MockOptions;
  /** Such as `['--workspace', 'work', '--test', 'node test.js']`. Paths are from `folder`. */
  readonly args?: readonly string[];
  /** Written under `folder` first, such as `{ 'work/a.js': '…' }`. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Lets the Studio create the database, so that it has the session `tierline-sample`. Default: an empty one. */
  readonly sample?: boolean;
  /** Fills the database first, as a host app would. */
  readonly seed?: (tierline: Tierline) => Promise<unknown>;
  /** Options for Node itself. */
  readonly node?: readonly string[];
}

export interface Studio {
  /** As printed, with the token. */
  readonly url: string;
  readonly origin: string;
  readonly token: string;
  /** Where the command was typed. Its home is `home` in there. */
  readonly folder: string;
  readonly db: string;
  /** A test may change `options` as it goes. */
  readonly mock: Mock & { readonly options: MockOptions };
  readonly client: ReturnType<typeof createClient>;
  /** With the token. A POST when there is a body. */
  readonly call: ReturnType<typeof caller>;
  /** Of all its starts. */
  readonly output: { stdout: string; stderr: string };
  /** A host app's engine on the same database. It is closed with the rig. */
  host(): Tierline;
  /** Gives the exit status. */
  kill(signal?: NodeJS.Signals): Promise<number | null>;
  /** Kills it if it runs, and starts it on the same port. Gives the URL that it printed. */
  restart(moreArgs?: readonly string[]): Promise<string>;
  close(): Promise<void>;
}

/** Rejects with the command's standard error if it does not start. Call `close`. */
export async function openStudio(options: StudioOptions = {}): Promise<Studio> {
  const { keys = KEYS, args = [], files = {}, node = [] } = options;
  const app = await builtApp();
  const folder = mkdtempSync(join(tmpdir(), 'tierline-studio-'));
  const db = join(folder, 'tierline.db');
  const mockOptions = { ...options.mock };
  const mock = { ...(await startMock(mockOptions)), options: mockOptions };
  const env = {
    PATH: process.env.PATH,
    HOME: join(folder, 'home'),
    TSX_TSCONFIG_PATH: join(root, 'tsconfig.json'),
    TIERLINE_STUDIO_APP: app,
    ...mockEnvironment(mock.url, API_KEY),
    ...Object.fromEntries(KEYS.filter((key) => !keys.includes(key)).map((key) => [key, undefined])),
    ...options.env,
  };
  const output = { stdout: '', stderr: '' };
  const hosts: Tierline[] = [];
  let running: { child: ChildProcess; ended: Promise<number | null> } | undefined;

  const host = (): Tierline => hosts[hosts.push(createTierline({ store: sqliteStore(db) })) - 1]!;
  const kill = async (signal: NodeJS.Signals = 'SIGKILL') => {
    running?.child.kill(signal);
    return (await running?.ended) ?? null;
  };
  const close = async () => {
    await kill();
    await Promise.all([mock.close(), ...hosts.map((engine) => engine.close())]);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  const start = async (port: string, moreArgs: readonly string[] = []): Promise<URL> => {
    const tsx = pathToFileURL(join(root, 'node_modules/tsx/dist/loader.mjs')).href;
    const command = [join(root, 'packages/cli/src/bin.ts'), 'studio', '--port', port, ...args, ...moreArgs];
    const child = spawn(process.execPath, ['--import', tsx, ...node, ...command], { cwd: folder, env });
    for (const name of ['stdout', 'stderr'] as const)
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    running = { child, ended: once(child, 'close').then(([status]) => status) };
    const line = await Promise.race([once(child.stdout, 'data'), running.ended]);
    if (!Array.isArray(line)) throw new Error(`The Studio ended with ${line}: ${output.stderr}`);
    return new URL(/http:\S+/.exec(line[0])![0]);
  };

  try {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
    if (!options.sample) {
      const engine = host();
      await (options.seed?.(engine) ?? engine.sessions());
      await engine.close();
    }
    const { href: url, origin, port, searchParams } = await start('0');
    const token = searchParams.get('token')!;
    const restart = async (moreArgs?: readonly string[]) => {
      await kill();
      return (await start(port, moreArgs)).href;
    };
    const reach = { client: createClient({ url: origin, token }), call: caller(origin, token) };
    return { url, origin, token, folder, db, mock, output, host, kill, restart, close, ...reach };
  } catch (error) {
    await close();
    throw error;
  }
}

/** A Studio for the current test. */
export async function startStudio(options?: StudioOptions): Promise<Studio> {
  const studio = await openStudio(options);
  onTestFinished(studio.close);
  return studio;
}

/** A Studio for all the tests of a file or a `describe`. */
export function useStudio(options?: StudioOptions): Studio {
  const studio = {} as Studio;
  beforeAll(async () => void Object.assign(studio, await openStudio(options)));
  afterAll(() => studio.close?.());
  return studio;
}
