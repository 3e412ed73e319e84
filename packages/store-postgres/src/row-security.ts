import type { Transaction } from './transaction.ts';

const scope = `current_setting('tierline.scope', true)`;

export const inScope = (name: string): string => `using (${scope} = '${name}')`;

/** Null, which matches no row, unless the scope has this prefix. */
const named = (prefix: string): string =>
  `case when starts_with(${scope}, '${prefix}') then substr(${scope}, ${prefix.length + 1}) end`;

const owned = `using (owner = ${named('owner:')})`;

const specialPolicies: Readonly<Record<string, readonly string[]>> = {
  tierline_sessions: [owned, `for select using (key = ${named('key:')})`],
  tierline_owners: [owned, `for select ${inScope('owners')}`],
  tierline_writers: [inScope('writers')],
  tierline_schema: [inScope('schema'), `for select using (${scope} <> '')`],
};

/** A table without an owner column needs an entry above, or its migration fails. */
export function storePolicies(table: string): readonly string[] | undefined {
  return table.startsWith('tierline_') ? (specialPolicies[table] ?? [owned]) : undefined;
}

/** Keeps other nodes from changing this schema until the transaction ends. */
export const lockSchema = (schema: string): string =>
  `select pg_advisory_xact_lock(hashtextextended('tierline:${schema}', 0))`;

/** Forces row-level security on each table of the schema that has policies and still lacks it. */
export async function secureTables(
  tx: Transaction,
  schema: string,
  policiesOf: (table: string) => readonly string[] | undefined,
): Promise<void> {
  // Supabase grants new tables to the roles of its public API.
  const { rows } = await tx.query(
    `select relname as name, oid::regclass::text as quoted,
      (select string_agg(', ' || rolname, '') from pg_roles where rolname in ('anon', 'authenticated')) as others
    from pg_class where relnamespace = $1::regnamespace and relkind in ('r', 'p') and not relforcerowsecurity`,
    [`"${schema}"`],
  );
  for (const { name, quoted, others } of rows as { name: string; quoted: string; others: string | null }[]) {
    const policies = policiesOf(name)?.map(
      (policy, at) => `create policy tierline_${at} on ${quoted} ${policy}`,
    );
    if (!policies) continue;
    await tx.query(
      `alter table ${quoted} enable row level security, force row level security;
      revoke all on ${quoted} from public${others ?? ''};
      ${policies.join(';')}`,
    );
  }
}
