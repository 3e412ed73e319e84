import type { SessionChange } from '@tierline/core';
import { NumberCheck } from './number-check.ts';
import { fullName, type SessionName, type SessionTable } from './session-table.ts';

/** A session as the changes so far would leave it. */
interface Draft {
  name: SessionName;
  version: number;
  readonly numbers: NumberCheck;
}

/**
 * Rehearses a batch on notes of what it would change, so that nothing has to be copied or undone.
 * Gives false or throws where the store must.
 */
export function canApply(sessions: SessionTable, owner: string, changes: readonly SessionChange[]): boolean {
  /** By key; undefined once deleted. */
  const drafts = new Map<string, Draft | undefined>();
  const takenNames = new Map<string, boolean>();

  const draftOf = (key: string): Draft | undefined => {
    const entry = sessions.byKey(key);
    if (entry && !drafts.has(key)) {
      const { session, streams } = entry;
      drafts.set(key, { name: session, version: session.version, numbers: new NumberCheck(key, streams) });
    }
    return drafts.get(key);
  };
  const release = (name: SessionName): void => void takenNames.set(fullName(name), false);
  const claim = (name: SessionName): boolean => {
    const wasTaken = takenNames.get(fullName(name)) ?? sessions.byName(name) !== undefined;
    takenNames.set(fullName(name), true);
    return !wasTaken;
  };

  return changes.every((change) => {
    if (change.kind === 'create') {
      const { key } = change.session;
      const name = { ...change.session, owner };
      if (draftOf(key)) return false;
      drafts.set(key, { name, version: 0, numbers: new NumberCheck(key) });
      return claim(name);
    }
    const draft = draftOf(change.key);
    const { expectedVersion } = change.kind === 'commit' ? change.commit : change;
    if (draft?.name.owner !== owner || draft.version !== expectedVersion) return false;
    if (change.kind === 'delete') {
      release(draft.name);
      drafts.set(change.key, undefined);
      return true;
    }
    if (change.rename) {
      release(draft.name);
      draft.name = { ...change.rename, owner };
      if (!claim(draft.name)) return false;
    }
    draft.numbers.accept(change.commit);
    draft.version++;
    return true;
  });
}
