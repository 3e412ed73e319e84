import { TierlineError } from '@tierline/core';

export interface NodeModules {
  readonly fs: typeof import('node:fs/promises');
  readonly path: typeof import('node:path');
  readonly os: typeof import('node:os');
  readonly childProcess: typeof import('node:child_process');
}

/** Got at call time, so that the package still loads in a browser. */
export function nodeModules(): NodeModules {
  if (typeof globalThis.process?.getBuiltinModule !== 'function') {
    throw new TierlineError('invalid_option', 'nodeWorkspace and commandGate need Node.', {
      fix: 'Implement the Workspace and Gate ports for this platform.',
    });
  }
  return {
    fs: process.getBuiltinModule('node:fs/promises'),
    path: process.getBuiltinModule('node:path'),
    os: process.getBuiltinModule('node:os'),
    childProcess: process.getBuiltinModule('node:child_process'),
  };
}

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException | undefined)?.code ?? '';

/** For `catch`: these codes give undefined, and any other error is thrown. */
export function ignoring(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!codes.includes(codeOf(error))) throw error;
    return undefined;
  };
}
