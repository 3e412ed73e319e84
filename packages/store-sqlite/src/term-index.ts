import { TierlineError } from '@tierline/core';
import type {
  IndexedPassage,
  OwnedStream,
  PostingRange,
  Steps,
  TermGroups,
  TermIndex,
} from '@tierline/store-sql';
import { type Kysely, sql } from 'kysely';
import { tokensOf } from './term-tokens.ts';

// A rowid is the stream's id followed by the posting. It can pass 2^53, so only SQL computes it.
const postingBits = 36;
const lastPosting = 2 ** postingBits - 1;
const lastStreamId = 2 ** (63 - postingBits) - 1;
const rowid = (id: string, posting: string | number): string => `((${id} << ${postingBits}) | ${posting})`;

const schema = [
  `create virtual table tierline_terms using fts5(
    tokens, content = '', contentless_delete = 1, detail = none, tokenize = "ascii tokenchars '_'")`,
  `create trigger tierline_streams_terms after delete on tierline_streams begin
    delete from tierline_terms where rowid between ${rowid('old.id', 0)} and ${rowid('old.id', lastPosting)};
  end`,
];

// FTS5 writes a segment for each statement, so one statement takes many passages.
const passagesPerInsert = 4096;
const insertSql = `
  insert into tierline_terms (rowid, tokens) select ${rowid('?', 'key')}, value from json_each(?)`;

const deleteSql = `delete from tierline_terms where rowid between ${rowid('?', '?')} and ${rowid('?', '?')}`;

// One JSON text reaches JavaScript several times faster than a row for each posting.
const selectSql = `
  select json_group_array(posting) as postings from (
    select rowid & ${lastPosting} as posting from tierline_terms
    where tierline_terms match ? and rowid <= ${rowid('?', '?')} order by rowid desc limit ?)`;

/** Merges all segments into one, which leaves out the tokens of removed passages. */
export function* mergeTerms(): Steps<void> {
  const optimize = { sql: `insert into tierline_terms (tierline_terms) values ('optimize')`, parameters: [] };
  // The first may only finish a merge that was under way, and keep what that had written before the removal.
  yield optimize;
  yield optimize;
}

function* add({ id }: OwnedStream, passages: readonly IndexedPassage[]): Steps<void> {
  if (id > lastStreamId) {
    throw new TierlineError('store_failed', `A SQLite file holds at most ${lastStreamId} streams.`, {
      fix: 'Keep new sessions in another file.',
    });
  }
  for (let start = 0; start < passages.length; start += passagesPerInsert) {
    // Tokens hold nothing that JSON escapes.
    const members = passages
      .slice(start, start + passagesPerInsert)
      .map(({ posting, terms }) => `"${posting}":"${tokensOf(id, terms).join(' ')}"`);
    yield { sql: insertSql, parameters: [id, `{${members.join()}}`] };
  }
}

function* remove({ id }: OwnedStream, [from, to]: PostingRange): Steps<void> {
  yield { sql: deleteSql, parameters: [id, from, id, to] };
}

function* holding({ id }: OwnedStream, groups: TermGroups, limit: number, last: number): Steps<number[][]> {
  const lists: number[][] = [];
  for (const terms of groups) {
    const { rows } = yield {
      sql: selectSql,
      parameters: [`"${tokensOf(id, terms).join('" "')}"`, id, last, limit],
    };
    lists.push(JSON.parse((rows[0] as { postings: string }).postings));
  }
  return lists;
}

/** The term index as an FTS5 table that keeps neither text nor positions. */
export function fts5Index(builder: Kysely<unknown>): TermIndex {
  return {
    schema: schema.map((text) => ({ compile: () => sql.raw(text).compile(builder) })),
    add,
    remove,
    holding,
  };
}
