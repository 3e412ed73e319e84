import { createHash } from 'node:crypto';
import type {
  IndexedPassage,
  OwnedStream,
  PostingRange,
  Steps,
  TermGroups,
  TermIndex,
} from '@tierline/store-sql';
import { type Kysely, sql } from 'kysely';

// A B-tree and not GIN, whose operators are not leakproof and so use no index under row-level security.
// `tierline_terms` has no second index for the planner to prefer, and no foreign key to check for each row:
// `tierline_passages` says what to remove, and the owner in the key keeps others from taking a row's place.
const schema = [
  `create table tierline_passages (
    stream_id bigint, posting bigint, owner text not null, terms text not null,
    primary key (stream_id, posting),
    foreign key (stream_id, owner) references tierline_streams (id, owner) on delete cascade)`,
  `create table tierline_terms (
    stream_id bigint, posting bigint, term text collate "C", owner text,
    primary key (stream_id, term, posting, owner))`,
  `create function tierline_drop_terms() returns trigger language plpgsql set search_path from current as
    'begin delete from tierline_terms where stream_id = old.id; return null; end'`,
  `create trigger tierline_streams_terms after delete on tierline_streams
    for each row execute function tierline_drop_terms()`,
];

const passagesPerInsert = 1024;
const insertSql = `
  with given as (select * from unnest($3::bigint[], $4::text[]) as given (posting, terms)),
    kept as (insert into tierline_passages select $1::bigint, posting, $2::text, terms from given)
  insert into tierline_terms select $1, posting, unnest(string_to_array(terms, ' ')), $2 from given`;

const deleteSql = `
  with gone as (delete from tierline_passages where stream_id = $1 and posting between $2 and $3 returning *)
  delete from tierline_terms where ctid = any (array(
    select found.ctid from gone, unnest(string_to_array(terms, ' ')) as wanted, lateral (
      select ctid from tierline_terms
      where stream_id = $1 and term = wanted and posting = gone.posting offset 0) as found))`;

const newestOf = (term: string): string => `
  select posting from tierline_terms as entry where stream_id = $1 and term = ${term} and posting <= $2`;

/** A term whose posting at this place is older, or missing, is rarer. */
const sampledPostings = 64;

// A group of several terms walks the postings of its rarest, and looks for the others in each passage.
const selectSql = `
  select array_to_string(case when cardinality(wanted) = 1
    then array(${newestOf('wanted[1]')} order by posting desc limit $3)
    else array(${newestOf(`(
        select candidate from unnest(wanted) as candidate
        order by (${newestOf('candidate')} order by posting desc offset ${sampledPostings} limit 1) nulls first limit 1)`)}
      and (select string_to_array(terms, ' ') @> wanted from tierline_passages
        where stream_id = $1 and posting = entry.posting)
      order by posting desc limit $3)
    end, ',') as postings
  from unnest($4::text[]) with ordinality as given (terms, place), string_to_array(given.terms, ' ') as wanted
  order by place`;

/** The text itself where it is short and plain, or else its hash: an index entry has a limit, and spaces part terms. */
export function tokenOf(text: string): string {
  return /^[^ #]{1,64}$/.test(text) ? text : `#${createHash('sha256').update(text).digest('base64url')}`;
}

const joined = (terms: readonly string[]): string => Array.from(new Set(terms), tokenOf).join(' ');

function* add({ id, owner }: OwnedStream, passages: readonly IndexedPassage[]): Steps<void> {
  for (let start = 0; start < passages.length; start += passagesPerInsert) {
    const part = passages.slice(start, start + passagesPerInsert);
    yield {
      sql: insertSql,
      parameters: [id, owner, part.map(({ posting }) => posting), part.map(({ terms }) => joined(terms))],
    };
  }
}

function* remove({ id }: OwnedStream, [from, to]: PostingRange): Steps<void> {
  yield { sql: deleteSql, parameters: [id, from, to] };
}

function* holding({ id }: OwnedStream, groups: TermGroups, limit: number, last: number): Steps<number[][]> {
  const { rows } = yield { sql: selectSql, parameters: [id, last, limit, groups.map(joined)] };
  return (rows as { postings: string }[]).map(({ postings }) => JSON.parse(`[${postings}]`));
}

/** The term index as one row for each term of each passage. */
export function btreeIndex(builder: Kysely<unknown>): TermIndex {
  return {
    schema: schema.map((text) => ({ compile: () => sql.raw(text).compile(builder) })),
    add,
    remove,
    holding,
  };
}
