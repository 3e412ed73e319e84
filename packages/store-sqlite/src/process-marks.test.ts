import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { processMarks } from './process-marks.ts';
import { sqliteStore } from './sqlite-store.ts';
import { canLaunch, start } from './test-processes.ts';
import { scratchPaths } from './test-support.ts';

const newPath = scratchPaths(afterAll);
const ownIds = ['unshare', '-rpf', '--kill-child'];
const container = [...ownIds, '--mount-proc'];

/** A child that touches the writer `child`, says what it knows of the writer `parent`, and stays. */
async function startWriter(launcher?) {
  const path = newPath();
  const store = sqliteStore(path);
  onTestFinished(() => store.close());
  await store.touchWriter('parent', 1);
  const started = start(
    `process.title = 'a) Z (b';
    const store = sqliteStore(${JSON.stringify(path)});
    await store.touchWriter('child', 2);
    console.log(JSON.stringify(await store.getWriter('parent')));
    process.stdin.resume();`,
    launcher,
  );
  expect(await started.nextLine()).toBe('{"seenAt":1}');
  expect(await store.getWriter('child')).toStrictEqual({ seenAt: 2 });
  return { store, ...started };
}

describe.runIf(process.platform === 'linux')('on Linux', () => {
  test('a killed writer is dead at once, as a zombie and after, until another process touches it', async () => {
    const { store, child, exited } = await startWriter();
    child.kill('SIGKILL');
    // Node collects a child only between turns of the event loop, and none passes here.
    while (!readFileSync(`/proc/${child.pid}/status`, 'utf8').includes('State:\tZ'));
    expect(await store.getWriter('child')).toEqual({ seenAt: 2, isAlive: false });
    expect(readFileSync(`/proc/${child.pid}/status`, 'utf8')).toContain('State:\tZ');
    await exited;
    expect(await store.getWriter('child')).toEqual({ seenAt: 2, isAlive: false });
    await store.touchWriter('child', 3);
    expect(await store.getWriter('child')).toStrictEqual({ seenAt: 3 });
  });

  test.runIf(canLaunch(container)).each([
    ['with its own /proc', container],
    ['with the outer /proc', ownIds],
  ])('neither side takes the other for dead across a pid namespace %s', async (_, launcher) => {
    await startWriter(launcher);
  });

  test('tells a process from a later one with its id, but judges none of another boot', () => {
    const mark = processMarks.own()!;
    expect(processMarks.hasEnded(mark)).toBe(false);
    expect(processMarks.hasEnded(`${mark}0`)).toBe(true);
    for (const unknown of [`x${mark}0`, '', 'a b c', mark.replace(/ \d+ /, ' -1 ')]) {
      expect(processMarks.hasEnded(unknown)).toBe(false);
    }
  });
});
