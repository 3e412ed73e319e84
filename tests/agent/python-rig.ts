import { existsSync, readFileSync } from 'node:fs';
import { type PythonSandboxOptions, pythonSandbox } from '@tierline/agent';
import { afterAll } from 'vitest';

/** One interpreter for a whole file or block, since starting one takes seconds. */
export function sharedSandbox(options?: PythonSandboxOptions) {
  const sandbox = pythonSandbox(options);
  afterAll(() => sandbox.close());
  return sandbox;
}

export const hasProc = existsSync(`/proc/${process.pid}/task/${process.pid}/children`);

export const childrenOf = (pid: number): number[] =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);

export function isRunning(pid: number): boolean {
  try {
    return !/^State:\s*Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  } catch {
    return false;
  }
}

/** A project that calls back when Python lists it, which tells a test that the code is under way. */
export const onListing = (callback: () => void) => ({
  async files() {
    callback();
    return [];
  },
  readFile: async () => '',
});

export const LIST_THEN_LOOP = 'import os\nos.listdir("/project")\nwhile True: pass';
