import { TierlineError } from '@tierline/core';
import { migrationsAfter, type SqlDialect, schemaVersion } from '@tierline/store-sql';
import type { Database } from './database.ts';
import { lockSchema, secureTables, storePolicies } from './row-security.ts';
import type { StoreSettings } from './settings.ts';
import type { Transaction } from './transaction.ts';

interface Survey {
  readonly role: string;
  readonly bypasses: boolean;
  readonly encoding: string;
  readonly hasSchema: boolean;
  readonly hasTables: boolean;
  readonly vectorSchema: string | null;
}

// Reads the catalogs as tables: a lookup by name could answer from a cache that is older than the lock.
const surveySql = `
  select rolname as role, rolsuper or rolbypassrls as bypasses, current_setting('server_encoding') as encoding,
    exists (select from pg_namespace where nspname = $1) as "hasSchema",
    exists (select from pg_tables where schemaname = $1 and tablename = 'tierline_schema') as "hasTables",
    (select extnamespace::regnamespace::text from pg_extension
      where extname = 'vector' and has_schema_privilege(extnamespace, 'usage')) as "vectorSchema"
  from pg_roles where rolname = current_user`;

/** What only PostgreSQL adds to the first migration. */
const ownSchemaSql = `
  create table tierline_schema (version integer primary key);
  insert into tierline_schema values (0);

  -- Lets the owners be listed without a view of their sessions.
  create table tierline_owners (
    session_id bigint primary key,
    owner text not null,
    foreign key (session_id, owner) references tierline_sessions (id, owner) on delete cascade);
  create function tierline_note_owner() returns trigger language plpgsql set search_path from current as
    'begin insert into tierline_owners values (new.id, new.owner); return null; end';
  create trigger tierline_sessions_owner after insert on tierline_sessions
    for each row execute function tierline_note_owner();
  revoke all on function tierline_note_owner, tierline_drop_terms from public;

  -- The planner's statistics would keep samples of these, also once they are erased.
  alter table tierline_sessions alter state set statistics 0;
  alter table tierline_records alter payload set statistics 0;
  alter table tierline_vectors alter vector set statistics 0;
  alter table tierline_passages alter terms set statistics 0;
  alter table tierline_terms alter term set statistics 0`;

export const versionSql = 'select version from tierline_schema';

export const useSchema = (schema: string): string => `set local search_path = "${schema}", pg_temp`;

/** The version in the rows of `versionSql`. Throws unless this Tierline can use it. */
export function readVersion(rows: unknown[]): number {
  const [{ version } = { version: 0 }] = rows as { version: number }[];
  if (version < 1) {
    throw new TierlineError('store_damaged', 'The PostgreSQL database has lost its schema version.', {
      fix: 'Restore it from a backup.',
    });
  }
  if (version <= schemaVersion) return version;
  throw new TierlineError(
    'store_too_new',
    `The PostgreSQL schema has version ${version}, and this Tierline knows versions up to ${schemaVersion}.`,
    { fix: 'Upgrade Tierline.', facts: { version, supportedVersion: schemaVersion } },
  );
}

function refuseUnfit({ role, bypasses, encoding }: Survey, { allowBypassRls }: StoreSettings): void {
  if (bypasses && !allowBypassRls) {
    throw new TierlineError(
      'invalid_option',
      `The role ${JSON.stringify(role)} bypasses row-level security.`,
      {
        fix: 'Connect as a role without SUPERUSER and BYPASSRLS, or set allowBypassRls.',
        facts: { path: 'allowBypassRls', role },
      },
    );
  }
  if (encoding !== 'UTF8') {
    throw new TierlineError('store_failed', `The PostgreSQL database has the encoding ${encoding}.`, {
      fix: "Create one with ENCODING 'UTF8'.",
    });
  }
}

async function migrate(tx: Transaction, survey: Survey, schema: string, dialect: SqlDialect): Promise<void> {
  const version = survey.hasTables ? readVersion((await tx.query(versionSql)).rows) : 0;
  if (version === schemaVersion) return;
  if (!survey.hasSchema) await tx.query(`create schema "${schema}"`);
  await tx.query(migrationsAfter(version, dialect).join(';\n'));
  if (version === 0) await tx.query(ownSchemaSql);
  await tx.query(`update tierline_schema set version = ${schemaVersion}`);
  await secureTables(tx, schema, storePolicies);
}

/** Creates or migrates the tables, one node at a time. Gives the quoted schema of pgvector, if that can be used. */
export function prepareSchema(
  database: Database,
  settings: StoreSettings,
  dialect: SqlDialect,
): Promise<string | undefined> {
  const { schema, timeoutMs } = settings;
  const prelude = `${useSchema(schema)}; ${lockSchema(schema)}`;
  return database.transact({ mode: 'write', scope: 'schema', timeoutMs, prelude }, async (tx) => {
    const survey = (await tx.query(surveySql, [schema])).rows[0] as Survey;
    refuseUnfit(survey, settings);
    await migrate(tx, survey, schema, dialect);
    return survey.vectorSchema ?? undefined;
  });
}
