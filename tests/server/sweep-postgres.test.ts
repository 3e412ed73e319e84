import { postgresStore } from '@tierline/store-postgres';
import { afterAll, describe } from 'vitest';
import { hasPostgres, newDatabase, type TestDatabase } from '../support/postgres.ts';
import { sweep } from './sweep.ts';

describe.skipIf(!hasPostgres)('on PostgreSQL', () => {
  let database: TestDatabase | undefined;
  afterAll(() => database?.drop());
  sweep(async () => {
    database = await newDatabase();
    return { store: postgresStore(database.url) };
  });
});
