// What the store holds beside the hosts' sessions, as sessions of agents that no host may name.

/** A project's files and memories. */
export const PROJECT_AGENT = '\u0001project';
/** Records that others still read: a deleted session's for its forks, or another store's project for replay. */
export const RETIRED_AGENT = '\u0001retired';
/** A session that an import is still writing. */
export const STAGED_AGENT = '\u0001staged';
/** What this store remembers of one session's syncs with one remote. */
export const LINK_AGENT = '\u0001link';

export function isReserved(agent: string): boolean {
  return agent.startsWith('\u0001');
}
