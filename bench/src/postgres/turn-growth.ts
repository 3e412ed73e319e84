import type { NewItem, Session, Store } from '@tierline/core';
import { withTierline } from '../../../packages/cli/src/playback/engine.ts';
import { atMost, type FigureGroup, figure } from '../figures.ts';
import { BUDGET, LENGTHS, SyntheticChat } from '../scale/synthetic-chat.ts';
import { medians } from '../scale/timing.ts';

const SMALL = 1000;
const LARGE = 100_000;
const BATCH = 500;
const ROUNDS = 5;
const TURNS_PER_ROUND = 150;

const chat = new SyntheticChat(LENGTHS.medium, { recall: false });

const item = (_: unknown, index: number): NewItem => ({
  role: index % 2 ? 'assistant' : 'user',
  content: chat.text(),
});

/** A turn after each batch keeps compaction abreast of the log. */
function withSession<Result>(
  store: Store,
  items: number,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  return withTierline(store, async (tierline) => {
    const session = await tierline.session('chat', { budget: BUDGET });
    for (let logged = 0; logged < items; logged += BATCH) {
      await session.append(Array.from({ length: BATCH - 2 }, item));
      await chat.turn(session);
    }
    return work(session);
  });
}

/** The sessions take turns, so that other load on the machine weighs on both alike. */
async function meanTurns(
  small: Session,
  large: Session,
): Promise<Record<'smallMs' | 'largeMs' | 'ratio', number>> {
  let [smallMs, largeMs] = [0, 0];
  for (let turn = 0; turn < TURNS_PER_ROUND; turn++) {
    smallMs += (await chat.turn(small)).ms / TURNS_PER_ROUND;
    largeMs += (await chat.turn(large)).ms / TURNS_PER_ROUND;
  }
  return { smallMs, largeMs, ratio: largeMs / smallMs };
}

export async function turnGrowth(emptyStore: () => Store): Promise<FigureGroup> {
  const { smallMs, largeMs, ratio } = await withSession(emptyStore(), LARGE, (large) =>
    medians(ROUNDS, () => withSession(emptyStore(), SMALL, (small) => meanTurns(small, large))),
  );
  return {
    title: 'PostgreSQL: synthetic messages of about 140 tokens, at a budget of 32,000, without recall',
    figures: [
      figure('A turn, 1,000 items', smallMs, 'ms'),
      figure('A turn, 100,000 items', largeMs, 'ms'),
      figure('A turn, 100,000 against 1,000', ratio, 'ratio', atMost(1.5)),
    ],
  };
}
