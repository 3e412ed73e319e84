import type { RemoteConsensus, RemoteFailure, RemoteSession } from '@tierline/client';
import { useCurrentSession } from '@tierline/react';
import { useSyncExternalStore } from 'react';
import { useRoutedSession } from '../api/routed-session.ts';
import { perSession } from '../chat/per-session.ts';
import { Cell } from '../ui/cell.ts';

/** One parallel ask, as far as the log does not hold it. */
export interface Round {
  readonly question: string;
  readonly models: readonly string[];
  readonly startedAt: number;
  readonly isAsking: boolean;
  readonly texts: Readonly<Record<string, string>>;
  readonly failures: readonly RemoteFailure[];
  readonly verdict?: RemoteConsensus;
  readonly error?: Error;
}

interface Asking extends Pick<Round, 'question' | 'models'> {
  /** The question is already the last message. */
  readonly isLogged?: boolean;
  readonly wantsConsensus?: boolean;
}

interface Comparison {
  /** Resolves at the first words, and rejects if the question was not logged. */
  ask(asking: Asking): Promise<void>;
  pick(itemId: string): Promise<void>;
}

const roundOf = perSession(() => new Cell<Round | undefined>(undefined));

export const useRoundCell = (): Cell<Round | undefined> => roundOf(useRoutedSession());

export function useIsComparing(): boolean {
  const cell = useRoundCell();
  return useSyncExternalStore(cell.subscribe, () => cell.get()?.isAsking === true);
}

const isStop = (error: unknown): boolean => Object(error).code === 'aborted';

async function endsWith(session: RemoteSession, question: string): Promise<boolean> {
  for await (const { role, text } of session.items({ newestFirst: true, limit: 1 }))
    return role === 'user' && text === question;
  return false;
}

export function useComparison(): Comparison {
  const cell = useRoundCell();
  const { change, open } = useCurrentSession<RemoteSession>();

  async function askAll(
    { question, models, isLogged, wantsConsensus }: Asking,
    onWords: () => void,
  ): Promise<void> {
    let round: Round = { question, models, startedAt: Date.now(), isAsking: true, texts: {}, failures: [] };
    const update = (changes: Partial<Round>): void => {
      round = { ...round, ...changes };
      cell.set(round);
    };
    const options = {
      prompt: isLogged ? undefined : question,
      routing: { models },
      onText(text: string, model: string) {
        update({ texts: { ...round.texts, [model]: (round.texts[model] ?? '') + text } });
        onWords();
      },
      onFailure: (failure: RemoteFailure) => update({ failures: [...round.failures, failure] }),
    };
    update({});
    try {
      if (wantsConsensus)
        update({ verdict: await change((own) => own.consensus({ ...options, sibling: true })) });
      else await change((own) => own.askAll(options));
      update({ isAsking: false });
    } catch (error) {
      const isSafe =
        isLogged ||
        Object.keys(round.texts).length > 0 ||
        (await endsWith(await open(), question).catch(() => false));
      update({ isAsking: false, error: isSafe && !isStop(error) ? (error as Error) : undefined });
      if (!isSafe) throw error;
    }
  }

  return {
    ask: (asking) => new Promise((resolve, reject) => askAll(asking, resolve).then(resolve, reject)),
    async pick(itemId) {
      await change((own) => own.choose(itemId));
      cell.set(undefined);
    },
  };
}
