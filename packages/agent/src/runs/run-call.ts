import type { ContextItem } from '@tierline/core';
import * as z from 'zod';
import { check } from '../check.ts';
import { messageOf } from '../failure.ts';
import type { Tool, ToolContext } from '../tools/tool.ts';
import type { CallResult } from './run-record.ts';
import type { AgentFrame } from './run-types.ts';
import type { Work } from './work.ts';

/** A tool that ends this soon after its signal still has its result logged. */
const LAST_WORD_MS = 500;
const FRAME_CHARS = 200;

const dollars = z.number().min(0);

type ToolFrame = Extract<AgentFrame, { type: 'tool' }>;

/** One call of one answer. */
export interface Place {
  readonly item: ContextItem;
  readonly index: number;
  readonly name: string;
}

const keyOf = ({ item, index }: Place): string => `${item.id}/${index}`;

function toolFrame(place: Place, stage: ToolFrame['stage'], message: string, progress: number): ToolFrame {
  return { type: 'tool', key: keyOf(place), name: place.name, stage, message, progress };
}

export function resultFrame(place: Place, { content, isError }: CallResult): ToolFrame {
  const start = Array.from(content.slice(0, 2 * FRAME_CHARS))
    .slice(0, FRAME_CHARS)
    .join('');
  return toolFrame(place, isError ? 'failed' : 'done', start, 1);
}

/** What JSON would refuse, or write as `{}`. */
function asJson(_: string, value: unknown): unknown {
  if (value instanceof Map || value instanceof Set) return [...value];
  return typeof value === 'bigint' ? String(value) : value;
}

function toContent(value: unknown): string {
  return (typeof value === 'string' ? value : JSON.stringify(value, asJson)) || 'Done.';
}

/** Undefined when the work has not ended soon after the signal. */
export function unlessHalted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const giveUp = (): void => {
      timer = setTimeout(resolve, LAST_WORD_MS, undefined);
    };
    signal.addEventListener('abort', giveUp, { once: true });
    if (signal.aborted) giveUp();
    work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal.removeEventListener('abort', giveUp);
    });
  });
}

/** Undefined for a tool that was stopped. */
export async function runCall(
  { setup, claim: { session, record }, brake, emit }: Work,
  place: Place,
  tool: Tool,
  input: unknown,
): Promise<CallResult | undefined> {
  const { id: itemId, packId = '', model = '' } = place.item;
  // Its own, so that the listeners which tools add do not pile up over a long run.
  const signal = AbortSignal.any([brake.halted]);
  let [reached, isOver] = [0, false];
  const context: ToolContext = {
    tierline: setup.tierline,
    session,
    signal,
    key: keyOf(place),
    provenance: { sessionId: session.id, agent: session.agent, runId: record.id, packId, itemId, model },
    progress(message, progress = reached) {
      if (Number.isFinite(progress)) reached = Math.min(1, Math.max(0, progress));
      if (!isOver) emit(toolFrame(place, 'progress', String(message), reached));
    },
    addCost(cost) {
      check(dollars, cost, 'cost');
      record.cost += cost;
    },
    announce: (artifact) => emit({ type: 'artifact', artifact }),
  };
  const attempt = async (): Promise<CallResult | undefined> => {
    let value: unknown;
    try {
      value = await tool.run(input, context);
    } catch (error) {
      return signal.aborted ? undefined : { content: messageOf(error) || 'The tool failed.', isError: true };
    }
    try {
      return { content: toContent(value) };
    } catch (error) {
      return { content: `The tool ran, but its result is not JSON: ${messageOf(error)}`, isError: true };
    }
  };
  emit(toolFrame(place, 'started', '', 0));
  const result = await unlessHalted(attempt(), signal);
  isOver = true;
  return result;
}
