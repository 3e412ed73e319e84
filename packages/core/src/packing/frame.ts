import type { Config } from '../config.ts';
import { sortedJson } from '../json/equal.ts';
import { hash } from '../json/hash.ts';
import { snapshot } from '../json/snapshot.ts';
import { mapFields } from '../json/values.ts';
import type { Item } from '../log/item.ts';
import { messageText } from '../log/message-text.ts';
import type { Format, Frame, SplitRequest, ToolDefinition } from '../ports/format.ts';
import { wellFormed } from '../text/unicode.ts';
import { type FrameMeasure, measureFrame } from '../tokens/measure.ts';

/** A request without its history, ready to be sent. */
export interface ReadyFrame {
  readonly given: SplitRequest;
  readonly frame: Frame;
  readonly measure: FrameMeasure;
  /** Ignores what does not change the prompt: cache markers, key order and the order of tools. */
  readonly signature: string;
  readonly repairs: readonly string[];
}

/** Spares counting and hashing the same system prompt and tools for each request. */
export interface FrameMemo {
  last?: Pick<ReadyFrame, 'measure' | 'signature'> & { readonly json: string };
}

/** Checks the host's fields against the limits, and adds the log's own instructions and Tierline's tools. */
export function readyFrame(
  format: Format,
  given: SplitRequest,
  { instructions, tools: added = [] }: { instructions: readonly Item[]; tools?: readonly ToolDefinition[] },
  { limits, tokenizer }: Config,
  memo: FrameMemo = {},
): ReadyFrame {
  let frame = added.length > 0 ? format.addTools(given.frame, added) : given.frame;
  for (const { message } of instructions) {
    const text = messageText(message);
    if (text.trim() !== '' && !given.system.includes(text)) frame = format.addInstructions(frame, text);
  }
  const repairs: string[] = [];
  // Sound fields stay the host's own objects, with whatever an SDK helper has hidden on them.
  frame = mapFields(frame, (value, name) => {
    const copy = snapshot(value, name, limits, 'invalid_request');
    const mended = wellFormed(copy);
    if (mended === copy) return value;
    repairs.push(`The field ${name} had lone surrogates replaced.`);
    return mended;
  });

  const { system, tools } =
    instructions.length + added.length + repairs.length > 0 ? format.split(frame) : given;
  const json = JSON.stringify([system, tools]);
  if (memo.last?.json !== json) {
    const signature = hash(JSON.stringify([system, tools.map(sortedJson).sort()]));
    memo.last = { json, signature, measure: measureFrame({ system, tools }, tokenizer) };
  }
  return { given, frame, repairs, measure: memo.last.measure, signature: memo.last.signature };
}
