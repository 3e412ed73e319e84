import { storeConformance } from '@tierline/core/testing';
import { postgresStore } from '@tierline/store-postgres';
import { describe, test } from 'vitest';
import { hasPostgres } from '../support/postgres.ts';
import { newSchema, sharedDatabase } from './support.ts';

describe.skipIf(!hasPostgres).each([
  ['with pgvector', true, /./],
  ['without pgvector', false, /vector|nearest|similar/],
])('conformance %s', (_, pgvector, wanted) => {
  const database = sharedDatabase({ pgvector });
  const connect = ({ schema }) => ({ ...postgresStore(database.url, { schema }), schema });
  const cases = storeConformance({
    create: () => connect({ schema: newSchema() }),
    reopen: connect,
    connect,
  });
  for (const { name, run } of cases) if (wanted.test(name)) test(name, run);
});
