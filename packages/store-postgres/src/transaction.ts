import type { Scope } from '@tierline/store-sql';
import { isAway, unknownOutcome } from './failures.ts';
import type { Answer, PostgresClient } from './pool.ts';

/** Lets the server's own timeout, which keeps the connection, come first. */
const graceMs = 2000;

export interface Opening {
  readonly mode: 'read' | 'write';
  /** What row-level security lets through. */
  readonly scope: Scope | 'schema' | 'jobs' | 'messages';
  /** 0 for none. */
  readonly timeoutMs: number;
  /** Statements to run first. */
  readonly prelude?: string | undefined;
  /** Is given the rows of the prelude's last statement, and may throw. */
  readonly check?: ((rows: unknown[]) => void) | undefined;
}

export function ignore(): void {}

/** One transaction. It sets nothing that outlasts it, and names no statement, so that a pooler can carry it. */
export class Transaction {
  readonly #client: PostgresClient;
  readonly #opening: Opening;
  #begun: Promise<void> | undefined;
  #beforeCommit = '';

  constructor(client: PostgresClient, opening: Opening) {
    this.#client = client;
    this.#opening = opening;
  }

  async query(text: string, values: readonly unknown[] = []): Promise<Answer> {
    this.#begun ??= this.#begin();
    // In a pipeline, the first query shares the round trip of the beginning.
    if (!this.#client.pipeline) await this.#begun;
    const answer = this.#send(text, values);
    answer.catch(ignore);
    await this.#begun;
    return answer;
  }

  /** Sent with the commit. */
  notify(channel: string, payload: string): void {
    this.#begun ??= this.#begin();
    this.#beforeCommit += `notify "${channel}", ${this.#client.escapeLiteral(payload)};`;
  }

  async commit(): Promise<void> {
    if (!this.#begun) return;
    await this.#begun;
    try {
      await this.#send(`${this.#beforeCommit}commit`);
    } catch (error) {
      // Not to be tried again: a second try would find its own work, and report a conflict.
      throw isAway(error) ? unknownOutcome() : error;
    }
  }

  async rollBack(): Promise<void> {
    if (this.#begun) await this.#send('rollback');
  }

  async #begin(): Promise<void> {
    const { mode, scope, timeoutMs, prelude = '', check } = this.#opening;
    const answers = await this.#send(
      `begin isolation level ${mode === 'read' ? 'repeatable read read only' : 'read committed'};
      set local tierline.scope = ${this.#client.escapeLiteral(scope)};
      set local statement_timeout = ${timeoutMs};
      set local idle_in_transaction_session_timeout = ${timeoutMs};
      ${prelude}`,
    );
    // Several statements give a list of answers.
    check?.([answers].flat().at(-1)?.rows ?? []);
  }

  #send(text: string, values: readonly unknown[] = []): Promise<Answer> {
    const { timeoutMs } = this.#opening;
    const query = { text, values: [...values], query_timeout: timeoutMs && timeoutMs + graceMs };
    return this.#client.query(query);
  }
}
