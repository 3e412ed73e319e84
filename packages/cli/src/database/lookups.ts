import { type Project, type Session, type SessionInfo, TierlineError } from '@tierline/core';
import type { Io } from '../terminal/terminal.ts';
import { shellWord } from '../terminal/text.ts';
import { nameOf } from './location.ts';
import { type Database, withExistingDatabase } from './open-database.ts';

/** Hints look no further, since a host may have an owner for each of its users. */
const MOST_OWNERS = 50;
const MOST_HINTS = 5;

export interface SessionPlace {
  readonly db: string;
  readonly owner?: string | undefined;
  readonly agent?: string | undefined;
}

/** The option that reaches this owner's or agent's sessions. */
export const flagFor = (option: 'owner' | 'agent', name: string): string =>
  name === '' ? `no --${option}` : `--${option} ${shellWord(name)}`;

/** A few owners other than this one who have sessions. */
export async function otherOwners(database: Database, own = ''): Promise<string[]> {
  const found: string[] = [];
  for (const owner of (await database.owners()).sort().slice(0, MOST_OWNERS)) {
    if (owner === own || found.length === MOST_HINTS) continue;
    const { sessions } = await database.tierline.sessions({ owner, archived: 'all', limit: 1 });
    if (sessions.length > 0) found.push(owner);
  }
  return found;
}

/** The session that was probably meant: one that has this as its name, or the id under another agent or owner. */
async function nearMiss(database: Database, id: string, own = ''): Promise<SessionInfo | undefined> {
  for (const owner of [own, ...(await otherOwners(database, own))]) {
    const { sessions } = await database.tierline.sessions({ owner, query: id, archived: 'all' });
    const meant = sessions.find((session) => session.id === id || session.name === id);
    if (meant) return meant;
  }
  return undefined;
}

async function noSuchSession(database: Database, id: string, owner?: string): Promise<TierlineError> {
  const meant = await nearMiss(database, id, owner);
  return new TierlineError(
    'not_found',
    `Found no session ${JSON.stringify(id)} in ${JSON.stringify(database.name)}.`,
    {
      fix: meant
        ? `Try the id ${shellWord(meant.id)} with ${flagFor('owner', meant.owner)} and ${flagFor('agent', meant.agent)}.`
        : 'List the ids with tierline sessions, and give the --owner and --agent that it has.',
    },
  );
}

/** Runs `work` on a session that exists. Throws `not_found`. */
export function withSession<Result>(
  id: string,
  { db, owner, agent }: SessionPlace,
  io: Io,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  return withExistingDatabase({ db }, io, async (database) => {
    const session = await database.tierline.findSession(id, { owner, agent });
    if (!session) throw await noSuchSession(database, id, owner);
    return work(session);
  });
}

/** Runs `work` on a project, whose calls throw `not_found` rather than create it. */
export function withExistingProject<Result>(
  id: string,
  { db, owner }: SessionPlace,
  io: Io,
  work: (project: Project) => Promise<Result>,
): Promise<Result> {
  const ifAbsent = new TierlineError(
    'not_found',
    `Found no project ${JSON.stringify(id)} in ${JSON.stringify(nameOf(db))}.`,
    { fix: "Check its id and --owner; tierline sessions shows each session's project." },
  );
  return withExistingDatabase({ db, ifAbsent }, io, ({ tierline }) => work(tierline.project(id, { owner })));
}
