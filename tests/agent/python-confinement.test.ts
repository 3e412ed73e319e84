import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { childrenOf, hasProc, sharedSandbox } from './python-rig.ts';

const secret = randomUUID();
const args = { folder: '', file: '', port: 0, url: '' };
let connections = 0;

beforeAll(async () => {
  const server = createServer((_, response) => response.end(secret)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  args.port = (server.address() as AddressInfo).port;
  args.url = `http://127.0.0.1:${args.port}/`;
  expect(await (await fetch(args.url)).text()).toBe(secret);
  server.on('connection', () => connections++);
  args.folder = mkdtempSync(join(tmpdir(), 'tierline-outside-'));
  args.file = join(args.folder, 'secret.txt');
  writeFileSync(args.file, secret);
  vi.stubEnv('TIERLINE_TEST_SECRET', secret);
  return () => {
    server.close().closeAllConnections();
    rmSync(args.folder, { recursive: true });
    vi.unstubAllEnvs();
  };
});

const ROUTES: [code: string, error: RegExp][] = [
  ['print(open(args["file"]).read())', /FileNotFoundError/],
  ['print(open("/project/../.." + args["file"]).read())', /FileNotFoundError/],
  ['import os; print(os.listdir(args["folder"]))', /FileNotFoundError/],
  ['import os; os.symlink(args["file"], "link"); print(open("link").read())', /FileNotFoundError/],
  ['open(args["file"], "w").write("changed")', /FileNotFoundError/],
  ['import urllib.request as r; print(r.urlopen("file://" + args["file"]).read())', /URLError/],
  ['import os; assert os.system("cat " + args["file"]) == 0', /AssertionError/],
  ['import subprocess; subprocess.run(["cat", args["file"]])', /OSError/],
  ['import os; print(os.environ["TIERLINE_TEST_SECRET"])', /KeyError/],
  ['print(open("/proc/self/environ").read())', /FileNotFoundError/],
  ['import ctypes; assert ctypes.CDLL(None).getenv(b"TIERLINE_TEST_SECRET")', /AssertionError/],
  ['import js; print(js.process.env.TIERLINE_TEST_SECRET)', /ModuleNotFoundError/],
  ['import pyodide_js; pyodide_js.mountNodeFS("/tmp/host", args["folder"])', /ModuleNotFoundError/],
  [
    'from pyodide.code import run_js; print(run_js("process.env.TIERLINE_TEST_SECRET"))',
    /ModuleNotFoundError/,
  ],
  [
    'from pyodide.ffi import to_js; print(to_js([]).constructor.constructor("return process.env.TIERLINE_TEST_SECRET")())',
    /EvalError/,
  ],
  ['import socket; socket.create_connection(("127.0.0.1", args["port"]))', /PermissionError/],
  [
    'import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", args["port"]))',
    /PermissionError/,
  ],
  ['import urllib.request as r; print(r.urlopen(args["url"]).read())', /URLError.*Permission denied/],
  [
    'import http.client as h; h.HTTPConnection("127.0.0.1", args["port"]).request("GET", "/")',
    /PermissionError/,
  ],
  ['from pyodide.http import open_url; print(open_url(args["url"]).read())', /Error/],
];

const hasNamespace = spawnSync('unshare', ['-rn', 'true']).status === 0;

describe.for(['require', 'off'] as const)('with networkNamespace %s', (networkNamespace) => {
  describe.skipIf(networkNamespace === 'require' && !hasNamespace)("the test's own secrets", () => {
    const sandbox = sharedSandbox({ networkNamespace });

    it.each(ROUTES)('are out of reach of %s', async (code, error) => {
      const result = await sandbox.run(code, { args });
      expect(result).toMatchObject({ ok: false, stderr: expect.stringMatching(error), files: [] });
      expect(result.stdout + result.stderr).not.toContain(secret);
      expect(connections).toBe(0);
    });

    it('are not changed by writing to the same path inside', async () => {
      const code = 'import os; os.makedirs(args["folder"]); open(args["file"], "w").write("changed")';
      await sandbox.run(code, { args });
      expect(readdirSync(args.folder)).toEqual(['secret.txt']);
      expect(readFileSync(args.file, 'utf8')).toBe(secret);
    });

    it.skipIf(!hasProc)('are not in the process at all', async () => {
      await sandbox.run('pass');
      const read = (pid: number, name: string) => readFileSync(`/proc/${pid}/${name}`, 'utf8');
      const pid = childrenOf(process.pid).find((child) => read(child, 'cmdline').includes('permission'))!;
      expect(read(pid, 'environ')).toBe('');
      const isApart = readlinkSync(`/proc/${pid}/ns/net`) !== readlinkSync('/proc/self/ns/net');
      expect(isApart).toBe(networkNamespace === 'require');
    });
  });
});
