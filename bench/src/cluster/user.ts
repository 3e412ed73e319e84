import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, createClient, TierlineClientError } from '@tierline/client';
import { openaiChat } from '@tierline/providers/openai';
import { Traffic } from '../durability/traffic.ts';
import { tokenOf } from './services.ts';
import { turnOf } from './turn.ts';

const SESSION = 'chat';
const RETRY_MS = 200;
const MOST_TRIES = 600;

type Remote = ReturnType<Client['session']>;

/** What one live connection has been told. */
export interface Follower {
  readonly seqs: number[];
  readonly compactions: string[];
  drops: number;
  failure?: unknown;
}

/** Stands in for a load balancer: each request goes to the next server, dead or alive. */
function balanced(
  urls: readonly string[],
  first: number,
): (url: string, init: RequestInit) => Promise<Response> {
  let next = first;
  return (url: string, init: RequestInit): Promise<Response> =>
    fetch(url.replace(urls[0] as string, urls[next++ % urls.length] as string), init);
}

/** One user with one busy session, and those who follow it. */
export class User {
  readonly acknowledged: string[] = [];
  readonly followers: Follower[] = [];
  retries = 0;
  overBudget = 0;
  private readonly traffic: Traffic;

  private constructor(
    readonly number: number,
    readonly session: Remote,
  ) {
    this.traffic = new Traffic(number + 1);
  }

  static async create(number: number, urls: readonly string[], budget: number): Promise<User> {
    const client = createClient({
      url: urls[0] as string,
      token: await tokenOf(`user${number}`),
      fetch: balanced(urls, number),
    });
    return new User(number, await client.createSession({ id: SESSION, budget }));
  }

  /** Resolves once it is connected. */
  follow(signal: AbortSignal): Promise<void> {
    const follower: Follower = { seqs: [], compactions: [], drops: 0 };
    this.followers.push(follower);
    return new Promise((resolve) => {
      const read = async (): Promise<void> => {
        for await (const event of this.session.events({ signal, onDrop: () => follower.drops++ })) {
          if (event.type === 'ready') resolve();
          if (event.type === 'items') follower.seqs.push(...event.items.map(({ seq }) => seq));
          if (event.type === 'compaction' && event.phase === 'done')
            follower.compactions.push(event.compaction.id);
        }
      };
      void read()
        .catch((failure: unknown) => Object.assign(follower, { failure }))
        .then(() => resolve());
    });
  }

  /** Every fourth turn's question is appended first. */
  async turn(): Promise<void> {
    const { session, acknowledged } = this;
    const label = `u${this.number}t${acknowledged.length / 2}`;
    const { texts, request, reply } = turnOf(this.traffic, label);
    const isAppended = acknowledged.length % 8 === 6;
    if (isAppended)
      await this.persist(() => session.append({ role: 'user', content: texts[0] }, { key: label }));
    const { pack } = await this.persist(() =>
      session.prepare(openaiChat, isAppended ? { ...request, messages: [] } : request, { history: 'new' }),
    );
    acknowledged.push(texts[0]);
    if (pack.tokens > pack.budget) this.overBudget++;
    await this.persist(() => session.record(openaiChat, reply, { pack: pack.id }));
    acknowledged.push(texts[1]);
  }

  /** As a host would, it repeats a call that got no answer, or a 503. Any other failure ends the run. */
  async persist<Result>(call: () => Promise<Result>): Promise<Result> {
    for (let tries = 1; ; tries++) {
      try {
        return await call();
      } catch (error) {
        const mayPass = TierlineClientError.is(error) && (error.code === 'network' || error.status === 503);
        if (!mayPass || tries === MOST_TRIES) throw error;
      }
      this.retries++;
      await sleep(RETRY_MS);
    }
  }
}
