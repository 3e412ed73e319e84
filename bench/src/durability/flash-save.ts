import { join } from 'node:path';
import { fit, type Session } from '@tierline/core';
import { sqliteStore } from '@tierline/store-sqlite';
import { withTierline } from '../../../packages/cli/src/playback/engine.ts';
import { withScratchFolder } from '../../../packages/cli/src/playback/scratch-folder.ts';
import { validateRequest } from '../../../tests/support/validate.ts';
import { timed } from '../scale/timing.ts';
import { referenceCount } from './reference-count.ts';
import { type Step, Traffic } from './traffic.ts';
import { prepareNew, type Vendor } from './vendors.ts';

const WINDOW = 126_000;
const HISTORY_TOKENS = 100_000;
const LAST_TEN_TOKENS = 5000;
export const FLASH_TARGET = 7000;

/** Each gives ten messages, from a request to a reply, in which `size` sentences or lines are shared out. */
export const HISTORIES = {
  'prose chat': (traffic, size) =>
    shares(size, 5).flatMap((sentences) => [
      { kind: 'request', text: traffic.prose(3) },
      { kind: 'reply', text: traffic.prose(sentences) },
    ]),
  'chat with code': (traffic, size) =>
    shares(size, 5).flatMap((lines) => [
      { kind: 'request', text: traffic.prose(3) },
      { kind: 'reply', text: `${traffic.prose(4)}\n\n\`\`\`ts\n${traffic.code(lines)}\n\`\`\`` },
    ]),
  'tool-heavy agent': (traffic, size) => [
    { kind: 'request', text: traffic.prose(3) },
    ...shares(size, 4).flatMap((lines) => traffic.toolRound(lines)),
    { kind: 'reply', text: traffic.prose(6) },
  ],
} satisfies Record<string, (traffic: Traffic, size: number) => Step[]>;

export type HistoryKind = keyof typeof HISTORIES;

export interface FlashCosts {
  readonly ms: number;
  /** As Tierline counts for the model, as are the next four. */
  readonly lastTenTokens: number;
  readonly tokensBefore: number;
  readonly tokensAfter: number;
  /** The system prompt and tools, which are part of every size and never trimmed. */
  readonly instructionTokens: number;
  readonly nextRequestTokens: number;
  /** In o200k, by none of the library's code. */
  readonly nextRequestReferenceTokens: number;
  /** Why the next request is invalid, or lacks one of the last ten messages. */
  readonly problems: readonly string[];
}

function shares(total: number, parts: number): number[] {
  return Array.from({ length: parts }, (_, index) => Math.floor((total + index) / parts));
}

function withoutTools(vendor: Vendor): Vendor {
  return { ...vendor, request: (steps) => ({ ...vendor.request(steps), tools: undefined }) };
}

function tokensOf(vendor: Vendor, steps: readonly Step[]): number {
  return fit(vendor.format, vendor.request(steps), { budget: 10 * WINDOW }).pack.tokens;
}

/** The smallest ten messages that add at least this many tokens to a request. */
function tenMessages(
  vendor: Vendor,
  kind: HistoryKind,
  seed: number,
  tokens: number,
): [Step[], tokens: number] {
  const opening = HISTORIES[kind](new Traffic(0), 5);
  const base = tokensOf(vendor, opening);
  const attempt = (size: number): [Step[], number] => {
    const steps = HISTORIES[kind](new Traffic(seed), size);
    return [steps, tokensOf(vendor, [...opening, ...steps]) - base];
  };
  let [low, high] = [5, Math.ceil(tokens / 10)];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (attempt(middle)[1] < tokens) low = middle + 1;
    else high = middle;
  }
  return attempt(low);
}

function historyOf(vendor: Vendor, kind: HistoryKind): [Step[], lastTenTokens: number] {
  const [lastTen, lastTenTokens] = tenMessages(vendor, kind, 1, LAST_TEN_TOKENS);
  const traffic = new Traffic(2);
  const early = Array.from({ length: 20 }, () => HISTORIES[kind](traffic, 150)).flat();
  const [filling] = tenMessages(vendor, kind, 3, HISTORY_TOKENS - tokensOf(vendor, [...early, ...lastTen]));
  return [[...early, ...filling, ...lastTen], lastTenTokens];
}

async function saveAndGoOn(
  session: Session,
  vendor: Vendor,
  history: Step[],
): Promise<Omit<FlashCosts, 'lastTenTokens'>> {
  const { pack } = await prepareNew(session, vendor, history.slice(0, -1));
  await session.record(vendor.format, vendor.reply(history.at(-1) as Step, pack.tokens));
  const tokensBefore = (await session.status()).tokens;
  const [ms] = await timed(() => session.flashSave());
  const { tokens: tokensAfter, buckets } = await session.status();
  const next = await prepareNew(session, vendor, [{ kind: 'request', text: 'Please go on.' }]);
  const sent = JSON.stringify(next.request);
  const missing = history.slice(-10).filter(({ text }) => !sent.includes(JSON.stringify(text)));
  return {
    ms,
    tokensBefore,
    tokensAfter,
    instructionTokens: buckets.instructions,
    nextRequestTokens: next.pack.tokens,
    nextRequestReferenceTokens: referenceCount(next.request),
    problems: [
      ...validateRequest(vendor.format.name, next.request),
      ...missing.map(({ kind }) => `a recent ${kind} is not there whole`),
    ],
  };
}

/** Sizes are as the model counts, which for Claude is more than o200k. Only the agent's requests have a tool. */
export async function measureFlashSave(given: Vendor, kind: HistoryKind): Promise<FlashCosts> {
  const vendor = kind === 'tool-heavy agent' ? given : withoutTools(given);
  const [history, lastTenTokens] = historyOf(vendor, kind);
  const costs = await withScratchFolder((folder) =>
    withTierline(sqliteStore(join(folder, 'flash.db')), async (tierline) =>
      saveAndGoOn(await tierline.session('flash', { budget: WINDOW }), vendor, history),
    ),
  );
  return { ...costs, lastTenTokens };
}
