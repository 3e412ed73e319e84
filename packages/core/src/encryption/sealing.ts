import type {
  Commit,
  NewRecord,
  RecordRef,
  SessionChange,
  SessionRef,
  StoredRecord,
} from '../ports/store.ts';
import type { Cipher } from './cipher.ts';
import { distinctHashes, type Hasher } from './hasher.ts';
import { mapConcurrently } from './map-concurrently.ts';

export interface Sealers {
  readonly cipher: Cipher;
  readonly hasher: Hasher;
}

function sealPayloads<Record extends RecordRef & StoredRecord>(
  cipher: Cipher,
  session: SessionRef,
  records: readonly Record[],
): Promise<Record[]> {
  return mapConcurrently(records, async (record) => ({
    ...record,
    payload: await cipher.seal(record.payload, { session, record }),
  }));
}

export async function sealCommit(
  { cipher, hasher }: Sealers,
  session: SessionRef,
  commit: Commit,
): Promise<Commit> {
  const allTags = commit.records.flatMap(({ tag }) => tag ?? []);
  const allTerms = commit.records.flatMap(({ passages = [] }) => passages.flat());
  const [state, records, rewrite, tags, terms] = await Promise.all([
    cipher.seal(commit.state, { session }),
    sealPayloads(cipher, session, commit.records),
    commit.rewrite && sealPayloads(cipher, session, commit.rewrite),
    hasher.hashAll('tag', session, allTags),
    hasher.hashAll('term', session, allTerms),
  ]);
  const hideIndex = ({ tag, passages, ...record }: NewRecord): NewRecord => ({
    ...record,
    ...(tag !== undefined && { tag: tags(tag) }),
    ...(passages && { passages: passages.map((passage) => distinctHashes(passage, terms)) }),
  });
  return { ...commit, state, records: records.map(hideIndex), ...(rewrite && { rewrite }) };
}

export async function sealChange(
  sealers: Sealers,
  owner: string,
  change: SessionChange,
): Promise<SessionChange> {
  if (change.kind === 'delete') return change;
  if (change.kind === 'commit')
    return { ...change, commit: await sealCommit(sealers, { owner, key: change.key }, change.commit) };
  const { key, state } = change.session;
  const sealed = await sealers.cipher.seal(state, { session: { owner, key } });
  return { ...change, session: { ...change.session, state: sealed } };
}
