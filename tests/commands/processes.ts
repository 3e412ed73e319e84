import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SignJWT } from 'jose';
import { onTestFinished } from 'vitest';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SECRET = 'a secret that is long enough for HS256';

export function scratch(): (name: string, content?: string) => string {
  const folder = mkdtempSync(join(tmpdir(), 'tierline-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return (name, content) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}

/** Has Node look for these packages where none are installed. */
function withoutPackages(names: string[]): string[] {
  const file = scratch();
  const hook = `export const resolve = (name, context, next) =>
    next(name, ${JSON.stringify(names)}.includes(name) ? { ...context, parentURL: import.meta.url } : context);`;
  file('hook.mjs', hook);
  return [
    '--import',
    file('hide.mjs', `(await import('node:module')).register('./hook.mjs', import.meta.url);`),
  ];
}

/** The command in a process of its own, with only these variables. */
export function launch(args: string[], env = {}, missing: string[] = []) {
  const node = ['--import', 'tsx', ...(missing.length > 0 ? withoutPackages(missing) : [])];
  const child = spawn(process.execPath, [...node, 'packages/cli/src/bin.ts', ...args], { cwd: ROOT, env });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  return { child, output, ended };
}

/** Resolves once the service has printed its line. */
export async function start(...args: Parameters<typeof launch>) {
  const { child, output, ended } = launch(...args);
  await Promise.race([once(child.stdout, 'data'), ended]);
  if (output.stdout === '') throw new Error(output.stderr);
  return {
    output,
    ended,
    url: /http:\S+/.exec(output.stdout)?.[0] as string,
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
}

export const tokenFor = (sub: string, claims = {}) =>
  new SignJWT({ sub, ...claims })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime('1h')
    .sign(new TextEncoder().encode(SECRET));

/** A POST when there is a body. */
export function caller(url: string, token?: string) {
  return async (path: string, body?: unknown, more = {}) => {
    const response = await fetch(new URL(path, url), {
      method: body === undefined ? 'GET' : 'POST',
      headers: {
        'content-type': 'application/json',
        ...(token && { authorization: `Bearer ${token}` }),
        ...more,
      },
      body: body === undefined ? null : JSON.stringify(body),
    });
    const text = await response.text();
    return { status: response.status, headers: response.headers, text, json: () => JSON.parse(text) };
  };
}

/** A port of the test's own, which hangs up on every caller. */
export async function occupiedPort(): Promise<number> {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as { port: number }).port;
}

/** Its summarizer says when it is called, and takes a while. Its timer would keep a process alive. */
export const CONFIG = `
setInterval(() => {}, 1000);
export default {
  summarizer: {
    async summarize() {
      console.error(JSON.stringify({ msg: 'summarizing' }));
      await new Promise((resolve) => setTimeout(resolve, 500));
      return { text: 'From the config.' };
    },
  },
};`;
