import type { Commit, NewSession, SessionRef, StoredSession } from '@tierline/core';
import { type Compilable, type Kysely, sql } from 'kysely';
import { type Slot, type Statement, statement } from './statement.ts';
import type { Tables } from './tables.ts';

export type SessionName = Pick<NewSession, 'owner' | 'agent' | 'name'>;

/** Sessions that are listed after one with this time and id. */
interface Page {
  readonly owner: string;
  readonly updatedAt: number;
  readonly id: number;
  readonly limit: number;
}

export interface SessionQueries {
  readonly byName: Statement<SessionName, StoredSession>;
  readonly byKey: Statement<{ key: string }, StoredSession>;
  readonly idOf: Statement<SessionRef, { id: number }>;
  readonly owners: Statement<undefined, { owner: string }>;
  readonly recent: Statement<Page, StoredSession>;
  readonly recentInProject: Statement<Page & { project: string }, StoredSession>;
  /** Does nothing when the name or the key is taken. */
  readonly create: Statement<NewSession, unknown>;
  /** Gives a row only when the version was the expected one. */
  readonly advance: Statement<SessionRef & Commit, { id: number }>;
  /** Does nothing when another session has the name. */
  readonly rename: Statement<SessionName & { id: number }, unknown>;
  readonly remove: Statement<SessionRef, unknown>;
  readonly removeAtVersion: Statement<SessionRef & { expectedVersion: number }, unknown>;
}

export function sessionQueries(db: Kysely<Tables>, ownersTable: string): SessionQueries {
  const sessions = db
    .selectFrom('tierline_sessions')
    .select(['owner', 'key', 'agent', 'name', 'project', 'version', 'updated_at as updatedAt', 'state']);
  const page = (arg: Slot<Page>, from: typeof sessions): Compilable<StoredSession> =>
    from
      .where('owner', '=', arg('owner'))
      .where(sql<boolean>`(updated_at, id) < (${arg('updatedAt')}, ${arg('id')})`)
      .orderBy('updated_at', 'desc')
      .orderBy('id', 'desc')
      .limit(arg('limit'));

  return {
    byName: statement((arg) =>
      sessions
        .where('owner', '=', arg('owner'))
        .where('agent', '=', arg('agent'))
        .where('name', '=', arg('name')),
    ),
    byKey: statement((arg) => sessions.where('key', '=', arg('key'))),
    idOf: statement((arg) =>
      db
        .selectFrom('tierline_sessions')
        .select('id')
        .where('key', '=', arg('key'))
        .where('owner', '=', arg('owner')),
    ),
    owners: statement(() =>
      db
        .selectFrom(sql.table(ownersTable).$castTo<{ owner: string }>().as('owners'))
        .select('owner')
        .distinct(),
    ),
    recent: statement((arg) => page(arg, sessions)),
    recentInProject: statement((arg) => page(arg, sessions.where('project', '=', arg('project')))),
    create: statement((arg) =>
      db
        .insertInto('tierline_sessions')
        .values({
          owner: arg('owner'),
          key: arg('key'),
          agent: arg('agent'),
          name: arg('name'),
          project: arg('project'),
          version: sql.lit(0),
          updated_at: arg('updatedAt'),
          state: arg('state'),
        })
        .onConflict((conflict) => conflict.doNothing()),
    ),
    advance: statement((arg) =>
      db
        .updateTable('tierline_sessions')
        .set({
          project: arg('project'),
          version: sql`version + 1`,
          updated_at: arg('updatedAt'),
          state: arg('state'),
        })
        .where('key', '=', arg('key'))
        .where('owner', '=', arg('owner'))
        .where('version', '=', arg('expectedVersion'))
        .returning('id'),
    ),
    rename: statement((arg) =>
      db
        .updateTable('tierline_sessions')
        .set({ agent: arg('agent'), name: arg('name') })
        .where('id', '=', arg('id'))
        .where(({ not, exists }) =>
          not(
            exists(
              db
                .selectFrom('tierline_sessions as other')
                .select('other.id')
                .where('other.owner', '=', arg('owner'))
                .where('other.agent', '=', arg('agent'))
                .where('other.name', '=', arg('name'))
                .where('other.id', '!=', arg('id')),
            ),
          ),
        ),
    ),
    removeAtVersion: statement((arg) =>
      db
        .deleteFrom('tierline_sessions')
        .where('key', '=', arg('key'))
        .where('owner', '=', arg('owner'))
        .where('version', '=', arg('expectedVersion')),
    ),
    remove: statement((arg) =>
      db.deleteFrom('tierline_sessions').where('key', '=', arg('key')).where('owner', '=', arg('owner')),
    ),
  };
}
