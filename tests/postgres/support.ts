import { postgresStore } from '@tierline/store-postgres';
import { afterAll, beforeAll, onTestFinished, vi } from 'vitest';
import { newDatabase, type TestDatabase } from '../support/postgres.ts';

export const quiet = { warn() {} };

let schemas = 0;
/** Much quicker than a new database. */
export const newSchema = () => `test_${schemas++}`;

/** One database for the tests of a `describe`. */
export function sharedDatabase(options?): TestDatabase {
  const database = {} as TestDatabase;
  beforeAll(async () => void Object.assign(database, await newDatabase(options)));
  afterAll(() => database.drop());
  return database;
}

export function closing<Thing extends { close(): Promise<void> }>(thing: Thing): Thing {
  onTestFinished(() => thing.close());
  return thing;
}

export const open = (source, options = {}) => closing(postgresStore(source, { logger: quiet, ...options }));

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

export function sessionOf(owner, key = `${owner}-key`) {
  return { owner, key, agent: 'main', name: key, project: 'project', updatedAt: 1, state: 'state' };
}

/** Adds record `version + 1`. */
export function commitAt(version, payload = 'text') {
  const records = [{ stream: 'items', seq: version + 1, payload, tag: 'tag', passages: [['word', payload]] }];
  return { project: 'project', updatedAt: 2, state: 'state', expectedVersion: version, records };
}
