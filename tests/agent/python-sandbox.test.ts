import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { pythonSandbox } from '@tierline/agent';
import { createTierline } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { failure } from '../api/chat.ts';
import { heldTimer } from './held-timer.ts';
import { childrenOf, hasProc, isRunning, LIST_THEN_LOOP, onListing, sharedSandbox } from './python-rig.ts';

const MIB = 2 ** 20;
const newProject = () => createTierline({ store: memoryStore() }).project('shop');

describe('a warm sandbox', () => {
  const sandbox = sharedSandbox({ memoryBytes: 64 * MIB, outputBytes: 1000, scratchBytes: MIB });
  const run = (code: string, options = {}) => sandbox.run(code, { scope: 'ann', ...options });
  const print = async (code: string, options = {}) => {
    const { stdout, stderr } = await run(code, options);
    return (stdout + stderr).trim();
  };

  it('runs scripts in the order given, each with its own output and args', async () => {
    const results = await Promise.all([
      run('import sys; print(args["word"], end=""); print("oh", file=sys.stderr)', {
        args: { word: '日本語 "\0' },
      }),
      run('def f(): 1 / 0\nprint("before")\nf()'),
      run('def ('),
      run('raise SystemExit(3)'),
      run('if __name__ == "__main__": raise SystemExit'),
      run('def f(): f()\nf()'),
    ]);
    expect(results).toMatchObject([
      { ok: true, stdout: '日本語 "\0', stderr: 'oh\n', truncated: false },
      {
        ok: false,
        stdout: 'before\n',
        stderr: expect.stringMatching(/^Traceback.*\n.*line 3.*ZeroDivisionError/s),
      },
      { ok: false, stderr: expect.stringContaining('SyntaxError') },
      { ok: false, stderr: 'Exited with 3.\n' },
      { ok: true },
      { ok: false, stderr: expect.stringContaining('RecursionError') },
    ]);
  });

  it('gives back the scratch files as bytes, closed or not', async () => {
    const { files } = await run(`
import os
os.mkdir("out")
f = open("out/b.bin", "wb"); f.write(bytes([0, 255]))
open("/scratch/a.txt", "w").close()
open("/tmp/private", "w").close()`);
    expect(files).toEqual([
      { path: 'a.txt', content: new Uint8Array() },
      { path: 'out/b.bin', content: new Uint8Array([0, 255]) },
    ]);
  });

  it('keeps imported modules for the next run, and nothing else', async () => {
    await run(`
import builtins, io, os, string, sys
x = string.mark = os.environ["X"] = "kept"
os.mkdir("/tmp/d"); open("/tmp/d/f", "w").close(); open("f", "w").close(); os.chdir("/tmp/d"); os.chmod(".", 0)
sys.stdout = io.StringIO(); builtins.len = None`);
    const code = `import os, string
print(string.mark, "x" in globals(), "X" in os.environ, os.getcwd(), len(os.listdir() + os.listdir("/tmp")))`;
    expect(await print(code)).toBe('kept False False /scratch 0');
  });

  it("leaves none of a run's own builtins, arguments or tracing to the next", async () => {
    await run('import builtins, sys; builtins.own = 1; sys.argv.append("-x"); sys.settrace(lambda *_: None)');
    const code = 'import builtins, sys; print(hasattr(builtins, "own"), sys.argv, sys.gettrace())';
    expect(await print(code)).toBe("False ['main.py'] None");
  });

  it('imports afresh from a folder that has no __init__.py', async () => {
    const project = newProject();
    const code = 'import sys; sys.path.append("/project"); from src import rate; print(rate.RATE)';
    for (const rate of ['1', '2']) {
      await project.addFiles([{ path: 'src/rate.py', content: `RATE = ${rate}` }]);
      expect(await print(code, { project })).toBe(rate);
    }
  });

  it('reads only the project files that are opened, as they are now', async () => {
    const project = newProject();
    const [files, readFile] = [vi.spyOn(project, 'files'), vi.spyOn(project, 'readFile')];
    await project.addFiles([
      { path: 'lib/rate.py', content: 'RATE = 1' },
      { path: '/data/é.csv', content: 'a,b\n1,2\n' },
    ]);
    await run('pass', { project });
    expect(files).not.toHaveBeenCalled();
    const sizes =
      'import pathlib; print({str(p): p.stat().st_size for p in pathlib.Path("/project").rglob("*.csv")})';
    expect(await print(sizes, { project })).toBe("{'/project/data/é.csv': 8}");
    expect(readFile).not.toHaveBeenCalled();
    expect(
      await print('f = open("/project/data/é.csv", "rb"); f.seek(-4, 2); print(f.read())', { project }),
    ).toBe("b'1,2\\n'");
    const rate = 'import sys; sys.path.append("/project/lib"); import rate; print(rate.RATE)';
    expect(await print(rate, { project })).toBe('1');
    await project.addFiles([{ path: 'lib/rate.py', content: 'RATE = 2' }]);
    expect(await print(rate, { project })).toBe('2');
    expect(await print('import os; print(os.listdir("/project"))')).toBe('[]');
  });

  it.each([
    'open("/project/a.txt", "w")',
    'open("/project/a.txt", "a")',
    'open("/project/new.txt", "w")',
    'os.chmod("/project/a.txt", 0o777)',
    'os.remove("/project/a.txt")',
    'os.rename("/project/a.txt", "a.txt")',
    'open("/lib/python314.zip", "w")',
    'os.mkdir("/lib/new")',
    'os.rename("/tmp", "/scratch/tmp")',
  ])('refuses %s', async (code) => {
    const project = newProject();
    await project.addFiles([{ path: 'a.txt', content: 'A' }]);
    expect(
      await print(`import os\ntry: ${code}\nexcept OSError: print(open("/project/a.txt").read())`, {
        project,
      }),
    ).toBe('A');
  });

  it('cuts a flood of output, and still gives the error', async () => {
    const { stdout, stderr, truncated } = await run('for _ in range(50_000): print("語" * 400)\n1 / 0');
    expect({ stdout, truncated }).toEqual({ stdout: '語'.repeat(333), truncated: true });
    expect(stderr).toContain('ZeroDivisionError');
  });

  it.each([
    'with open("f", "wb") as f:\n  while True: f.write(bytes(65536))',
    'with open("/tmp/f", "wb") as f: f.truncate(2**30)',
    'with open("/tmp/f", "wb") as f: f.seek(2**30); f.write(b"x")',
    'for n in range(10**6): open(f"/tmp/{n}", "w").close()',
    'import tempfile\nfs = []\nwhile True: fs.append(tempfile.TemporaryFile(buffering=0)); fs[-1].write(bytes(400_000))',
  ])('fills the scratch space with %s', async (code) => {
    expect((await run(code)).stderr).toContain('No space left on device');
  });

  it('gives back the room of deleted files', async () => {
    const code =
      'import os\nfor _ in range(5):\n  with open("f", "wb") as f: f.write(bytes(900_000))\n  os.remove("f")';
    expect(await run(code)).toMatchObject({ ok: true, files: [] });
  });

  it('shows another scope nothing of this one', async () => {
    await run('import string; string.mark = "ann"');
    expect(await print('import string; print(hasattr(string, "mark"))', { scope: 'bob' })).toBe('False');
  });

  it.each([
    ['a memory hog', 'hog = []\nwhile True: hog.append(bytearray(2**20))', 'memory'],
    ['an exit of the interpreter', 'import os; os._exit(0)', 'crash'],
    ['too many files', 'for n in range(101): open(str(n), "w").close()', 'files'],
    ...(hasProc
      ? [
          [
            'a hog of buffers outside Python',
            'from pyodide.ffi import to_js\nb = b"x" * 2**23\nhog = [to_js(b) for _ in range(200)]',
            'memory',
          ],
        ]
      : []),
  ])('stops %s, and takes the next run', async (_, code, stopped) => {
    expect(await run(`print("begun")\n${code}`, { scope: 'bob' })).toMatchObject({
      ok: false,
      stopped,
      stdout: 'begun\n',
      stderr: expect.stringMatching(/^Stopped: /),
      files: [],
    });
    expect(await print('print(1)', { scope: 'bob' })).toBe('1');
  });

  it('aborts a waiting run and a running one', async () => {
    const [running, waiting] = [new AbortController(), new AbortController()];
    const listed = vi.fn();
    const first = run(LIST_THEN_LOOP, { scope: 'bob', project: onListing(listed), signal: running.signal });
    const second = run('print(2)', { signal: waiting.signal });
    const third = print('print(3)');
    await vi.waitUntil(() => listed.mock.calls.length, { timeout: 60_000 });
    waiting.abort();
    await expect(second).rejects.toMatchObject({ code: 'aborted' });
    running.abort();
    await expect(first).rejects.toMatchObject({ code: 'aborted' });
    expect(await third).toBe('3');
  });

  it('rejects what is unfinished when it closes', async () => {
    const listed = vi.fn();
    const runs = Promise.allSettled([run(LIST_THEN_LOOP, { project: onListing(listed) }), run('pass')]);
    await vi.waitUntil(() => listed.mock.calls.length, { timeout: 60_000 });
    await sandbox.close();
    expect(await runs).toMatchObject([{ reason: { code: 'closed' } }, { reason: { code: 'closed' } }]);
    await expect(run('pass')).rejects.toMatchObject({ code: 'closed' });
  });
});

it('stops an endless loop, does not count start-up, and lets an idle interpreter go', async () => {
  const limit = heldTimer();
  const sandbox = pythonSandbox({ timeoutMs: limit.ms, idleMs: 200 });
  onTestFinished(() => sandbox.close());
  const before = hasProc ? childrenOf(process.pid) : [];
  const first = sandbox.run(`print("begun")\n${LIST_THEN_LOOP}`, {
    project: onListing(limit.fire),
    scope: 'a',
  });
  const second = sandbox.run('print(1)');
  const stopped = await first;
  // The second is past its wait for a turn, and has no interpreter yet.
  await setImmediate();
  expect(limit.count()).toBe(1);
  const next = await second;
  expect(stopped).toMatchObject({
    ok: false,
    stopped: 'time',
    stdout: 'begun\n',
    stderr: expect.stringContaining(`${limit.ms} ms`),
  });
  expect(next).toMatchObject({ ok: true, stdout: '1\n' });
  if (hasProc)
    await vi.waitUntil(() => childrenOf(process.pid).every((pid) => before.includes(pid)), {
      timeout: 60_000,
    });
});

describe('a host that never closes its sandbox', () => {
  const command = ['--import', 'tsx', join(import.meta.dirname, 'python-host.ts')];

  it('ends by itself', async () => {
    expect((await promisify(execFile)(process.execPath, command)).stdout).toBe('42\n');
  });

  it.skipIf(!hasProc)('leaves no process behind when it is killed during an endless loop', async () => {
    const host = spawn(process.execPath, [...command, 'loop'], { stdio: ['ignore', 'pipe', 'inherit'] });
    onTestFinished(() => void host.kill('SIGKILL'));
    await once(host.stdout, 'data');
    const children = childrenOf(host.pid!);
    expect(children.filter(isRunning).length).toBeGreaterThanOrEqual(2);
    host.kill('SIGKILL');
    await vi.waitUntil(() => !children.some(isRunning), { timeout: 60_000 });
  });
});

describe('bad input', () => {
  it('names the option', async () => {
    expect(() => pythonSandbox({ timeoutMs: 0 })).toThrow(/options.timeoutMs is invalid/);
    const { run } = pythonSandbox();
    await expect(run(7 as any)).rejects.toMatchObject(failure('invalid_option', /^code/));
    await expect(run('', { project: newProject() })).rejects.toMatchObject(
      failure('invalid_option', /options.scope/),
    );
    await expect(run('', { args: { n: 1n } })).rejects.toMatchObject(
      failure('invalid_option', /options.args/),
    );
  });

  /** A sandbox whose pyodide is this program, which stands in for an interpreter that has been taken over. */
  function withPyodide(source?: string) {
    const pyodideFolder = mkdtempSync(join(tmpdir(), 'tierline-pyodide-'));
    if (source) writeFileSync(join(pyodideFolder, 'pyodide.js'), source);
    const sandbox = pythonSandbox({ pyodideFolder, outputBytes: 10, scratchBytes: 10 });
    onTestFinished(() => sandbox.close().then(() => rmSync(pyodideFolder, { recursive: true })));
    return sandbox;
  }

  it('says what to install, or why pyodide did not start', async () => {
    await expect(withPyodide().run('')).rejects.toMatchObject(
      failure('sandbox_failed', /npm install pyodide/),
    );
    await expect(withPyodide('throw new Error("Damaged")').run('')).rejects.toMatchObject(
      failure('sandbox_failed', /did not start: Error: Damaged/),
    );
  });

  const DONE = [10, '{"status":"ok","reusable":false}'];
  it.each([
    ['a path that leaves the folder', [[9, '../a\0x']], { stopped: 'files', files: [] }],
    [
      'files above the cap',
      [
        [9, 'a\0abcdef'],
        [9, 'b\0abcdef'],
      ],
      { stopped: 'files' },
    ],
    [
      'output above the cap',
      [
        [3, 'abcdefgh'],
        [3, 'abcdefgh'],
      ],
      { stdout: 'abcdefghab', truncated: true },
    ],
    ['a frame above the cap', [[3, 'x'.repeat(5000)]], { stopped: 'crash', stdout: '' }],
    ['an unknown frame', [[99, '']], { stopped: 'crash' }],
    ['an ending that is not JSON', [[10, '{']], { stopped: 'crash' }],
    [
      'a request for a file that was not listed',
      [
        [5, ''],
        [6, '../a'],
      ],
      { ok: true },
    ],
  ])('is not misled by a child that sends %s', async (_, frames, expected) => {
    const sandbox = withPyodide(`
      for (const [kind, text] of ${JSON.stringify([[1, '0'], ...frames, DONE])}) {
        const frame = Buffer.concat([Buffer.alloc(5, kind), Buffer.from(text)]);
        frame.writeUInt32BE(text.length, 1);
        require('fs').writeSync(3, frame);
      }
      for (;;) require('fs').readSync(3, Buffer.alloc(100));`);
    const project = { files: async () => [], readFile: vi.fn() };
    expect(await sandbox.run('', { project, scope: '' })).toMatchObject(expected);
    expect(project.readFile).not.toHaveBeenCalled();
  });
});
