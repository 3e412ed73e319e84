import { randomBytes } from 'node:crypto';
import pg from 'pg';

const serverUrl = process.env.TIERLINE_TEST_POSTGRES;

export const hasPostgres: boolean = Boolean(serverUrl);

export interface TestDatabase {
  /** The role that owns the database. It is no superuser, and cannot bypass row-level security. */
  readonly url: string;
  /** A superuser in the same database. */
  readonly adminUrl: string;
  drop(): Promise<void>;
}

/** Runs the statements on one new connection, and gives the rows of the last. */
export async function runSql(url: string, ...statements: string[]): Promise<any[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    let rows: any[] = [];
    for (const statement of statements) ({ rows } = await client.query(statement));
    return rows;
  } finally {
    await client.end();
  }
}

/** An empty database with a role of its own, and with pgvector if the server has it. */
export async function newDatabase({
  server = serverUrl as string,
  pgvector = true,
} = {}): Promise<TestDatabase> {
  const name = `tierline_${randomBytes(6).toString('hex')}`;
  const password = randomBytes(12).toString('hex');
  const available = await runSql(
    server,
    `create role ${name} login password '${password}'`,
    `create database ${name} owner ${name}`,
    `select from pg_available_extensions where name = 'vector'`,
  );
  const adminUrl = Object.assign(new URL(server), { pathname: name }).href;
  if (pgvector && available.length > 0) await runSql(adminUrl, 'create extension vector');
  return {
    url: Object.assign(new URL(adminUrl), { username: name, password }).href,
    adminUrl,
    async drop() {
      await runSql(server, `drop database if exists ${name} with (force)`, `drop role if exists ${name}`);
    },
  };
}
