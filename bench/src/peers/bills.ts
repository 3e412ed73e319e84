import { memoryStore } from '@tierline/store-memory';
import { type Block, BlockReader } from '../../../packages/cli/src/billing/blocks.ts';
import { cacheRulesFor } from '../../../packages/cli/src/billing/cache-rules.ts';
import { measureHistory } from '../../../packages/cli/src/billing/history-ruler.ts';
import { PromptCache } from '../../../packages/cli/src/billing/prompt-cache.ts';
import type { RequestBody, Transcript, WireMessage } from '../../../packages/cli/src/input/transcript.ts';
import { withTierline } from '../../../packages/cli/src/playback/engine.ts';
import { playTurns, turnEnds } from '../../../packages/cli/src/playback/play.ts';
import { sum } from '../scale/timing.ts';
import { RetentionMeter } from '../transcripts/identifiers.ts';
import { readLongTranscripts } from '../transcripts/long-transcripts.ts';
import { type History, type Trimmer, trimWithLangChain, trimWithMastra } from './trimmers.ts';

export const TRIMMERS = {
  trimMessages: (history, room) => trimWithLangChain(history, room, ['human']),
  'trimMessages, also starting on a reply': (history, room) =>
    trimWithLangChain(history, room, ['human', 'ai']),
  'Mastra, contiguous': (history, room) => trimWithMastra(history, room, 'contiguous'),
  'Mastra, best-fit': (history, room) => trimWithMastra(history, room, 'best-fit'),
} satisfies Record<string, (history: History, room: number) => Promise<Trimmer>>;

export interface BillRace {
  readonly who: 'Tierline' | keyof typeof TRIMMERS;
  readonly budget: number;
  readonly dataFolder: string;
}

/** Every field is a sum. A request is `unasked` when it lacks the newest message. */
export type Billed = Record<'requests' | 'billed' | 'overBudget' | 'unasked' | 'needed' | 'inPrompt', number>;

interface Sent {
  readonly end: number;
  readonly request: RequestBody;
  readonly tokens: number;
  readonly isAsked: boolean;
  /** The bill under each way of placing cache markers. */
  readonly bills: readonly number[];
}

/** A transcript in Tierline's estimate of the model's tokens, which all contestants are billed in. */
interface Measured extends History {
  readonly transcript: Transcript;
  readonly reader: BlockReader;
  readonly frame: readonly Block[];
  readonly frameTokens: number;
  readonly blocks: readonly (readonly Block[])[];
  readonly newCache: () => PromptCache;
}

function measure(transcript: Transcript): Measured {
  const reader = new BlockReader();
  const { tokensThrough } = measureHistory(transcript, reader);
  const { messages } = transcript.request;
  const frame = reader.frame(transcript.request);
  const blocks = messages.map((message) => reader.message(message));
  const through = (count: number): number => tokensThrough[count] as number;
  let counted = frame.length;
  const tokens = blocks.map(({ length }) => {
    counted += length;
    return through(counted) - through(counted - length);
  });
  const newCache = (): PromptCache => new PromptCache(cacheRulesFor(transcript.formatName, transcript.model));
  return {
    transcript,
    reader,
    frame,
    frameTokens: through(frame.length),
    blocks,
    messages,
    tokens,
    newCache,
  };
}

/** The peers place no markers, so they get the best of two ways: on the frame alone, or on the history too. */
async function* peerRequests(measured: Measured, trim: Trimmer): AsyncGenerator<Sent> {
  const { transcript, frame, frameTokens, blocks, tokens, messages, newCache } = measured;
  const [frameOnly, withHistory] = [newCache(), newCache()];
  let previousEnd = 0;
  for (const end of turnEnds(transcript)) {
    const kept = await trim(end);
    const blockIds = frame.map(({ id }) => id);
    const through = new Map([[frame.length, frameTokens]]);
    const markers = [frame.length];
    let size = frameTokens;
    for (const index of kept) {
      blockIds.push(...(blocks[index] ?? []).map(({ id }) => id));
      size += tokens[index] as number;
      through.set(blockIds.length, size);
      if (index === previousEnd - 1 || index === kept.at(-1)) markers.push(blockIds.length);
    }
    previousEnd = end;
    const prompt = { blockIds, tokensThrough: (length: number): number => through.get(length) as number };
    yield {
      end,
      request: { ...transcript.request, messages: kept.map((index) => messages[index] as WireMessage) },
      tokens: size,
      isAsked: kept.at(-1) === end - 1,
      bills: [
        frameOnly.send({ ...prompt, markers: markers.slice(0, 1) }).billed,
        withHistory.send({ ...prompt, markers }).billed,
      ],
    };
  }
}

async function addUp(requests: AsyncIterable<Sent>, measured: Measured, budget: number): Promise<Billed> {
  const retention = new RetentionMeter(measured.messages);
  const totals = { requests: 0, overBudget: 0, unasked: 0 };
  let bills: number[] = [];
  for await (const { end, request, tokens, isAsked, bills: more } of requests) {
    totals.requests++;
    if (tokens > budget) totals.overBudget++;
    if (!isAsked) totals.unasked++;
    bills = more.map((billed, way) => billed + (bills[way] ?? 0));
    if (measured.frameTokens + sum(measured.tokens.slice(0, end)) > budget) retention.score(end, request, 0);
  }
  const { needed, inPrompt } = retention.totals;
  return { ...totals, billed: Math.min(...bills), needed, inPrompt };
}

function billTierline(measured: Measured, budget: number): Promise<Billed> {
  const { transcript, reader } = measured;
  return withTierline(memoryStore(), async (tierline) => {
    const session = await tierline.session('race', { budget });
    const cache = measured.newCache();
    async function* requests(): AsyncGenerator<Sent> {
      for await (const turn of playTurns(session, transcript, { history: 'full', oversize: 'clip' })) {
        const { request, pack, messages: end } = turn;
        const bills = [cache.send(reader.prompt(request, pack.tokens)).billed];
        yield {
          end,
          request,
          tokens: pack.tokens,
          isAsked: pack.items.some(({ seq }) => seq === end),
          bills,
        };
      }
    }
    return addUp(requests(), measured, budget);
  });
}

/** Plays both long agent runs turn by turn, and adds them up. */
export async function billTranscripts({ who, budget, dataFolder }: BillRace): Promise<Billed> {
  const total: Billed = { requests: 0, billed: 0, overBudget: 0, unasked: 0, needed: 0, inPrompt: 0 };
  for (const [, transcript] of readLongTranscripts(dataFolder)) {
    const measured = measure(transcript);
    const trim =
      who === 'Tierline' ? undefined : await TRIMMERS[who](measured, budget - measured.frameTokens);
    const run = await (trim
      ? addUp(peerRequests(measured, trim), measured, budget)
      : billTierline(measured, budget));
    for (const key of Object.keys(total) as (keyof Billed)[]) total[key] += run[key];
  }
  return total;
}
