import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { type BrowserContext, chromium, type Page, type Worker } from 'playwright-core';
import { findChromium, HOW_TO_GET_CHROMIUM } from '../../scripts/chromium.js';

export const hasChromium: boolean = findChromium() !== undefined;

export interface Browser {
  readonly origin: string;
  /** The folder that holds the browser's files. */
  readonly profile: string;
  /** What pages have thrown or left rejected, with nobody to catch it. */
  readonly uncaught: Error[];
  /** A tab with the bundle loaded. All tabs share one origin, and so their databases. */
  newTab(): Promise<Page>;
  /** A dedicated worker of this tab, with the bundle loaded. */
  newWorker(tab: Page): Promise<Worker>;
  closeTabs(): Promise<void>;
  /** Ends the browser with SIGKILL, and starts it again on the same profile. */
  killAndRestart(): Promise<void>;
  close(): Promise<void>;
}

const root = join(import.meta.dirname, '../..');

/** Chromium then contacts nothing but the test's own server. */
export const flags = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** From the sources and with no polyfills, so an import of a Node module fails here. */
async function bundle(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    tsconfig: join(root, 'tsconfig.json'),
    bundle: true,
    platform: 'browser',
    target: 'es2022',
    format: 'iife',
    write: false,
  });
  return outputFiles[0]!.text;
}

async function serve(script: string): Promise<Server> {
  const server = createServer(({ url }, response) => {
    const isScript = url === '/bundle.js';
    response.setHeader('content-type', `text/${isScript ? 'javascript' : 'html'}; charset=utf-8`);
    response.end(isScript ? script : '<!doctype html><script src="/bundle.js"></script>');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

async function kill(context: BrowserContext): Promise<void> {
  const devtools = await context.browser()!.newBrowserCDPSession();
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
  const closed = context.waitForEvent('close');
  process.kill(processInfo.find(({ type }) => type === 'browser')!.id, 'SIGKILL');
  await closed;
}

/** Bundles `entry`, serves it on a loopback port, and starts Chromium with a new profile. */
export async function startBrowser(entry = join(import.meta.dirname, 'page.ts')): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(`There is no Chromium. ${HOW_TO_GET_CHROMIUM}`);
  const server = await serve(await bundle(entry));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const profile = await mkdtemp(join(tmpdir(), 'tierline-chromium-'));
  const cleanUp = async (): Promise<void> => {
    server.close().closeAllConnections();
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  };
  // A profile of its own, because an incognito context keeps IndexedDB in memory.
  const launch = (): Promise<BrowserContext> =>
    chromium.launchPersistentContext(profile, {
      executablePath,
      args: flags,
      // As in a user's browser, a page that is left may be kept frozen.
      ignoreDefaultArgs: ['--disable-back-forward-cache'],
    });
  let context = await launch().catch(async (error) => {
    await cleanUp();
    throw error;
  });
  const uncaught: Error[] = [];
  const tabs: Page[] = [];
  return {
    origin,
    profile,
    uncaught,
    async newTab() {
      const tab = await context.newPage();
      tabs.push(tab.on('pageerror', (error) => uncaught.push(error)));
      await tab.goto(origin);
      return tab;
    },
    async newWorker(tab) {
      const started = tab.waitForEvent('worker');
      // The event comes before the script has run.
      await tab.evaluate(`new Promise((resolve, reject) => {
        const code = "importScripts('${origin}/bundle.js'); postMessage('ready')";
        const worker = new Worker(URL.createObjectURL(new Blob([code])));
        (globalThis.workers ??= []).push(Object.assign(worker, { onmessage: () => resolve(), onerror: reject }));
      })`);
      return started;
    },
    async closeTabs() {
      await Promise.all(tabs.splice(0).map((tab) => tab.close()));
    },
    async killAndRestart() {
      await kill(context);
      context = await launch();
    },
    async close() {
      await context.close().finally(cleanUp);
    },
  };
}

/** Kills a tab's process, so that none of its handlers run. */
export async function crashTab(tab: Page): Promise<void> {
  const devtools = await tab.context().newCDPSession(tab);
  const crashed = tab.waitForEvent('crash');
  // A crashed page never answers.
  devtools.send('Page.crash').catch(() => undefined);
  await crashed;
}
