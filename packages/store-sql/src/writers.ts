import type { StoredWriter } from '@tierline/core';
import type { Kysely } from 'kysely';
import type { SqlDialect } from './dialect.ts';
import type { ProcessMarks, Steps } from './driver.ts';
import { type Statement, statement } from './statement.ts';
import type { Tables } from './tables.ts';

type WriterRow = Tables['tierline_writers'];

interface WriterQueries {
  readonly put: Statement<WriterRow, unknown>;
  readonly byId: Statement<{ id: string }, WriterRow>;
  readonly remove: Statement<{ id: string }, unknown>;
  readonly removeOlder: Statement<{ than: number }, unknown>;
}

const rememberedMs = 30 * 24 * 60 * 60 * 1000;

function writerQueries(db: Kysely<Tables>): WriterQueries {
  return {
    put: statement((arg) =>
      db
        .insertInto('tierline_writers')
        .values({ id: arg('id'), seen_at: arg('seen_at'), process: arg('process') })
        .onConflict((conflict) =>
          conflict.column('id').doUpdateSet({ seen_at: arg('seen_at'), process: arg('process') }),
        ),
    ),
    byId: statement((arg) => db.selectFrom('tierline_writers').selectAll().where('id', '=', arg('id'))),
    remove: statement((arg) => db.deleteFrom('tierline_writers').where('id', '=', arg('id'))),
    removeOlder: statement((arg) => db.deleteFrom('tierline_writers').where('seen_at', '<', arg('than'))),
  };
}

/** When each writer was last seen, and in which process. Each method is the body of one transaction. */
export class Writers {
  readonly #queries: WriterQueries;
  readonly #processes: ProcessMarks | undefined;

  constructor(dialect: SqlDialect, processes: ProcessMarks | undefined) {
    this.#queries = writerQueries(dialect.builder as Kysely<Tables>);
    this.#processes = processes;
  }

  *touch(id: string, at: number): Steps<void> {
    yield* this.#queries.put({ id, seen_at: at, process: this.#processes?.own() ?? null });
    yield* this.#queries.removeOlder({ than: at - rememberedMs });
  }

  *get(id: string): Steps<StoredWriter | undefined> {
    const [row] = (yield* this.#queries.byId({ id })).rows;
    if (!row) return undefined;
    // Never true: the writer may have been a thread that has died in a live process.
    const hasEnded = row.process !== null && this.#processes?.hasEnded(row.process);
    return { seenAt: row.seen_at, ...(hasEnded && { isAlive: false }) };
  }

  *remove(id: string): Steps<void> {
    yield* this.#queries.remove({ id });
  }
}
