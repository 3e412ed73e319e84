import { TierlineError } from '@tierline/core';
import { textOf } from './bytes.ts';
import { INTENT_PATH } from './intent.ts';
import type { Workspace } from './ports.ts';
import { holdsPrivateKey } from './secrets.ts';

export function secret(path: string): TierlineError {
  return new TierlineError('outside_workspace', `${path} is off limits, because it may hold credentials.`, {
    fix: 'Ask the user to look at it or change it.',
    facts: { path },
  });
}

/** The workspace without its secrets. Patches read through it too, so that neither a diff nor a failed hunk gives a secret away. */
export function guarded(workspace: Workspace, isSecret: (path: string) => boolean): Workspace {
  // The lock is only taken to clear up after a crash, which must see every file and shows none.
  let isRecovering = false;
  return {
    root: workspace.root,
    list: (folder) => workspace.list(folder),
    write: (path, file) => workspace.write(path, file),
    remove: (path) => workspace.remove(path),
    lock(work, signal) {
      isRecovering = true;
      return workspace.lock(work, signal).finally(() => {
        isRecovering = false;
      });
    },
    async read(path) {
      if (isRecovering || path === INTENT_PATH) return workspace.read(path);
      if (isSecret(path)) throw secret(path);
      const file = await workspace.read(path);
      if (file && holdsPrivateKey(textOf(file.content) ?? '')) throw secret(path);
      return file;
    },
  };
}
