import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { sqliteStore } from '@tierline/store-sqlite';
import Sqlite, { type Database } from 'better-sqlite3';
import { withTierline } from '../../../../packages/cli/src/playback/engine.ts';
import { ROOT } from '../../own-process.ts';
import { Traffic } from '../traffic.ts';
import { claude, play } from '../vendors.ts';
import { BUDGET, type Ledger, MAIN, readLedger } from './ledger.ts';

const FIXTURE = join(ROOT, 'packages/store-sqlite/fixtures/schema-1.sqlite');

type SchemaObject = Record<'type' | 'name' | 'sql', string>;

const objectsIn = (db: Database): SchemaObject[] =>
  db
    .prepare('select type, name, sql from sqlite_schema where sql is not null order by name')
    .all() as SchemaObject[];

/** The fixture holds no records that the engine can read, so it only says what schema 1 is. */
function stripToSchemaOne(path: string): void {
  const copy = `${path}.fixture`;
  copyFileSync(FIXTURE, copy);
  const [fixture, db] = [new Sqlite(copy), new Sqlite(path)];
  const wanted = objectsIn(fixture);
  for (const { type, name } of objectsIn(db))
    if (!wanted.some((object) => object.name === name)) db.exec(`drop ${type} if exists "${name}"`);
  db.pragma('user_version = 1');
  const isSame = JSON.stringify(objectsIn(db)) === JSON.stringify(wanted);
  for (const each of [fixture, db]) each.close();
  rmSync(copy);
  if (!isSame) throw new Error('A migration has changed a table of schema 1, and must be undone here.');
}

/** Writes a file at schema 1 with a conversation in it. Other owners' sessions give the migration rows to index. */
export async function writeSchemaOne(path: string, otherSessions: number): Promise<Ledger> {
  const ledger = await withTierline(sqliteStore(path), async (tierline) => {
    for (let index = 0; index < otherSessions; index++)
      await tierline.session('idle', { owner: `owner ${index}` });
    const session = await tierline.session(MAIN, { budget: BUDGET });
    const traffic = new Traffic(1);
    let tokens = 0;
    for (let task = 0; task < 5; task++)
      for (const step of traffic.task()) tokens = await play(session, claude, step, tokens);
    return readLedger(tierline);
  });
  stripToSchemaOne(path);
  return ledger;
}
