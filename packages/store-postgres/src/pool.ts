import { TierlineError } from '@tierline/core';

export interface Answer {
  readonly rows: unknown[];
  readonly rowCount: number | null;
}

/** What is used of a client of `pg`. */
export interface PostgresClient {
  /** Whether it sends a query before the last one is answered. */
  readonly pipeline?: boolean | undefined;
  query(query: { text: string; values?: unknown[] }): Promise<Answer>;
  escapeLiteral(text: string): string;
  on(event: 'error', listener: (error: Error) => void): unknown;
  off(event: 'error', listener: (error: Error) => void): unknown;
  release(destroy?: boolean): void;
}

/** What is used of a `Pool` of `pg`. */
export interface PostgresPool {
  readonly options: object;
  connect(): Promise<PostgresClient>;
}

/** The `tierline` package does not install these, and must load without them. */
export async function loadPeer<Exports>(
  name: string,
  loading: Promise<{ default: Exports }>,
): Promise<Exports> {
  try {
    return (await loading).default;
  } catch (cause) {
    throw new TierlineError(
      'store_failed',
      `PostgreSQL needs the package ${name}, which could not be loaded.`,
      {
        fix: 'Run: npm install pg pg-boss@10',
        cause,
      },
    );
  }
}
