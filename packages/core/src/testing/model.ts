import type {
  Commit,
  NewRecord,
  NewVector,
  SessionChange,
  SessionFilter,
  StoredSession,
} from '../ports/store.ts';
import { afterCommit } from './fixtures.ts';
import { posting } from './index-fixtures.ts';

/** A session as plain lists, searched by looking at everything. */
export interface Model {
  readonly session: StoredSession;
  readonly records: readonly NewRecord[];
  readonly vectors: readonly NewVector[];
}

/** A whole store, in the order of creation. */
export type Models = readonly Model[];

export const seqAt = (at: number): number => Math.floor(at / 1024);

function committed(model: Model, commit: Commit): Model | 'rejected' {
  const isRemoved = (stream: string, seq: number): boolean =>
    (commit.remove ?? []).some((range) => range.stream === stream && range.from <= seq && seq <= range.to);
  const isUnindexed = (stream: string, seq: number): boolean =>
    (commit.unindex ?? []).some((ref) => ref.stream === stream && ref.seq === seq);

  const all = [...model.records.filter(({ stream, seq }) => !isRemoved(stream, seq)), ...commit.records];
  if (new Set(all.map(({ stream, seq }) => `${stream} ${seq}`)).size < all.length) return 'rejected';
  const records = all.map((held) => ({
    ...held,
    ...commit.rewrite?.find(({ stream, seq }) => stream === held.stream && seq === held.seq),
    ...(isUnindexed(held.stream, held.seq) && { passages: [] }),
  }));

  const kept = model.vectors.filter(
    (old) => !commit.dropVectors && !isRemoved(old.stream, seqAt(old.posting)),
  );
  const latest = new Map(
    [...kept, ...(commit.vectors ?? [])].map((one) => [`${one.stream} ${one.posting}`, one]),
  );
  const vectors = [...latest.values()].filter((one) => !isUnindexed(one.stream, seqAt(one.posting)));
  return { session: afterCommit(model.session, commit), records, vectors };
}

/** The store after this change, or how the change fails. */
export function changed(models: Models, owner: string, change: SessionChange): Models | 'lost' | 'rejected' {
  const isNamed = ({ session }: Model, { agent, name }: { agent: string; name: string }): boolean =>
    session.owner === owner && session.agent === agent && session.name === name;
  if (change.kind === 'create') {
    const { session } = change;
    if (models.some((held) => held.session.key === session.key || isNamed(held, session))) return 'lost';
    return [...models, { session: { ...session, owner, version: 0 }, records: [], vectors: [] }];
  }
  const model = models.find(({ session }) => session.key === change.key && session.owner === owner);
  const { expectedVersion } = change.kind === 'commit' ? change.commit : change;
  if (model?.session.version !== expectedVersion) return 'lost';
  const others = models.filter((held) => held !== model);
  if (change.kind === 'delete') return others;
  const { commit, rename } = change;
  if (rename && others.some((held) => isNamed(held, rename))) return 'lost';
  const next = committed({ ...model, session: { ...model.session, ...rename } }, commit);
  return next === 'rejected' ? next : models.with(models.indexOf(model), next);
}

export function postingsIn(records: readonly NewRecord[], group: readonly string[]): number[] {
  return records
    .flatMap(({ seq, passages = [] }) =>
      passages.flatMap((terms, index) =>
        group.length > 0 && group.every((term) => terms.includes(term)) ? posting(seq, index) : [],
      ),
    )
    .sort((a, b) => b - a);
}

export function listed(models: Models, { owner, project, limit, after }: SessionFilter): StoredSession[] {
  const owned = models.map(({ session }) => session).filter((session) => session.owner === owner);
  const last = owned.findIndex(({ key }) => key === after?.key);
  const isAfter = ({ updatedAt }: StoredSession, index: number): boolean =>
    !after || updatedAt < after.updatedAt || (updatedAt === after.updatedAt && (last < 0 || index < last));
  return owned
    .filter(isAfter)
    .filter((session) => project === undefined || session.project === project)
    .sort((a, b) => a.updatedAt - b.updatedAt)
    .reverse()
    .slice(0, limit);
}
