import { everySession } from '../directory/stored-sessions.ts';
import { markSet } from '../erasing/marks.ts';
import { rootOf } from '../forks/family.ts';
import { marksIn } from '../log/erasure.ts';
import { parseState, type SessionState } from '../log/state.ts';
import type { SessionRef, Store } from '../ports/store.ts';

/** What an owner's families have had erased, so that an old export of a relative cannot bring it back. */
export class ErasedHere {
  private byRoot: Map<string, string[]> | undefined;

  constructor(private readonly store: Store) {}

  /** The marks that its relatives have, and it has not. */
  async unknownTo({ owner, key }: SessionRef, state: SessionState): Promise<ReadonlySet<string>> {
    this.byRoot ??= await this.gather(owner);
    const known = new Set(marksIn(state.erased));
    return markSet((this.byRoot.get(rootOf(key, state)) ?? []).filter((mark) => !known.has(mark)));
  }

  private async gather(owner: string): Promise<Map<string, string[]>> {
    const byRoot = new Map<string, string[]>();
    for await (const row of everySession(this.store, { owner })) {
      if (!row.state.includes('erased' satisfies keyof SessionState)) continue;
      const state = parseState(row.state);
      const root = rootOf(row.key, state);
      byRoot.set(root, [...new Set([...(byRoot.get(root) ?? []), ...marksIn(state.erased)])]);
    }
    return byRoot;
  }
}
