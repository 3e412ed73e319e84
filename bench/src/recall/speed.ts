import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Session } from '@tierline/core';
import { anthropicMessages } from '@tierline/providers/anthropic';
import { sqliteStore } from '@tierline/store-sqlite';
import { withTierline } from '../../../packages/cli/src/playback/engine.ts';
import { withScratchFolder } from '../../../packages/cli/src/playback/scratch-folder.ts';
import { atLeast, atMost, type Figure, type FigureGroup, figure } from '../figures.ts';
import { BUDGET, MODEL } from '../scale/synthetic-chat.ts';
import { mean, median, timed } from '../scale/timing.ts';
import { ZipfChat } from './zipf-chat.ts';

const [SMALL, LARGE] = [1000, 100_000];
const BATCH = 1000;
const QUERIES = 100;
const TURNS = 100;
/** Ranks of words that are each in 1 to 6% of the messages. */
const MODERATE = [50, 300] as const;

interface Database {
  exec(sql: string): void;
  prepare(sql: string): { run(value: string): void; all(value: string): unknown[] };
  close(): void;
}

/** The store's own copy, so that both sides run the same SQLite. */
const Sqlite: new (path: string) => Database = createRequire(
  new URL('../../../packages/store-sqlite/package.json', import.meta.url),
)('better-sqlite3');

async function fill(session: Session, texts: readonly string[]): Promise<void> {
  for (let from = 0; from < texts.length; from += BATCH) {
    await session.append(
      texts
        .slice(from, from + BATCH)
        .map((content, at) => ({ role: at % 2 === 0 ? 'user' : 'assistant', content })),
    );
  }
}

function bareIndex(path: string, texts: readonly string[]): Database {
  const database = new Sqlite(path);
  database.exec("create virtual table messages using fts5(text, tokenize = 'porter'); begin");
  const insert = database.prepare('insert into messages values (?)');
  for (const text of texts) insert.run(text);
  database.exec('commit');
  return database;
}

/** The two take turns, so that a busy machine slows both. */
async function searchFigures(
  session: Session,
  bare: Database,
  name: string,
  query: () => string,
): Promise<Figure[]> {
  const select = bare.prepare('select text from messages where messages match ? order by rank limit 10');
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let round = 0; round < QUERIES; round++) {
    const text = query();
    ours.push((await timed(() => session.search(text)))[0]);
    theirs.push(
      (await timed(() => select.all((text.match(/\w+/g) ?? []).map((word) => `"${word}"`).join(' OR '))))[0],
    );
  }
  return [
    figure(`${name}: search`, median(ours), 'ms'),
    figure(`${name}: bare FTS5`, median(theirs), 'ms'),
    figure(`${name}: search against FTS5`, median(ours) / median(theirs), 'ratio', atMost(1)),
  ];
}

async function turnMs(
  session: Session,
  question: string,
  reply: string,
): Promise<[ms: number, recalled: number]> {
  const body = { model: MODEL, max_tokens: 1024, messages: [{ role: 'user' as const, content: question }] };
  const [ms, { request }] = await timed(async () => {
    const prepared = await session.prepare(anthropicMessages, body, { history: 'new' });
    await session.append({ role: 'assistant', content: reply });
    return prepared;
  });
  return [ms, Number(JSON.stringify(request.messages.at(-1)).includes('<tierline_recall>'))];
}

async function turnFigures(sessions: readonly Session[], chat: ZipfChat): Promise<Figure[]> {
  const turns = sessions.map((): [number, number][] => []);
  for (let turn = 0; turn < TURNS; turn++) {
    const [question, reply] = [
      `What did we say about the ${chat.words(3, ...MODERATE).join(' ')}?`,
      chat.text(),
    ];
    for (const [at, session] of sessions.entries()) turns[at]?.push(await turnMs(session, question, reply));
  }
  const [small = Number.NaN, large = Number.NaN] = turns.map((each) => median(each.map(([ms]) => ms)));
  return [
    figure(
      'Timed turns that recalled something',
      mean(turns.flat().map(([, recalled]) => recalled)),
      'share',
    ),
    figure('A turn with recall, 1,000 items', small, 'ms'),
    figure('A turn with recall, 100,000 items', large, 'ms'),
    figure('A turn with recall, 100,000 against 1,000', large / small, 'ratio', atMost(3)),
  ];
}

export function speedFigures(): Promise<FigureGroup> {
  const chat = new ZipfChat();
  const texts = Array.from({ length: LARGE }, () => chat.text());
  const planted = Array.from({ length: QUERIES }, () => chat.words(4, ...MODERATE));
  for (const [at, words] of planted.entries()) texts[at * 10] += ` The ${words.join(' and the ')}.`;
  const open = <Result>(path: string, work: (session: Session) => Promise<Result>): Promise<Result> =>
    withTierline(sqliteStore(path), async (tierline) =>
      work(await tierline.session('speed', { budget: BUDGET })),
    );

  return withScratchFolder((folder) =>
    open(join(folder, 'large.db'), async (large) => {
      await fill(large, texts);
      const found: number[] = [];
      for (const [at, words] of planted.entries()) {
        const hits = await large.search(words.toSorted().join(' '));
        found.push(Number(hits.some(({ item }) => item.seq === at * 10 + 1)));
      }
      const bare = bareIndex(join(folder, 'bare.db'), texts);
      const figures = [
        figure(
          'Of the oldest 1%, in the first ten for four common words',
          mean(found),
          'share',
          atLeast(0.95),
        ),
        ...(await searchFigures(
          large,
          bare,
          'A question',
          () => `What did we say about the ${chat.word()} of ${chat.word()}?`,
        )),
        ...(await searchFigures(large, bare, 'Three common words', () =>
          chat.words(3, ...MODERATE).join(' '),
        )),
        ...(await searchFigures(large, bare, 'One rare word', () => chat.words(1, 10_000, 20_000).join(' '))),
      ];
      bare.close();
      const turns = await open(join(folder, 'small.db'), async (small) => {
        await fill(small, texts.slice(0, SMALL));
        return turnFigures([small, large], chat);
      });
      return {
        title: 'Search among 100,000 synthetic messages on SQLite',
        figures: [...figures, ...turns],
        note: 'Times are medians. A common word is in 1 to 6% of the messages, and a rare one in about 20.',
      };
    }),
  );
}
