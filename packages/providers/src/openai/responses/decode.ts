import type { Message, OpaquePart, Part, ReasoningPart } from '@tierline/core';
import { type Fields, fieldsOf, isAbsent, isEmpty, stringOf } from '../../shared/json.ts';
import type { Place } from '../../shared/place.ts';
import { inputAsString } from '../../shared/tool-input.ts';
import { isHosted, kindOfCall, kindOfResult } from './call-kinds.ts';
import { decodeCall } from './calls.ts';
import { decodeBlocks } from './content.ts';
import { decodeResult } from './decode-result.ts';
import { isMessage, isModelOutput, isReference } from './runs.ts';

const roles = ['system', 'developer', 'user', 'assistant'] as const;

/** The fields in which hosted tools say what they did and found. */
const tellingFields = ['name', 'action', 'queries', 'arguments', 'code', 'revised_prompt', 'output', 'error'];

/** An item that is not interpreted. Its `text` stands in where the item itself cannot be sent. */
function opaqueItem(native: Fields): OpaquePart {
  const label = isReference(native) ? 'item_reference' : stringOf(native.type);
  // Elsewhere, `result` is an image.
  const fields = label === 'program_output' ? ['result'] : tellingFields;
  const told = fields.filter((field) => !isEmpty(native[field])).map((field) => inputAsString(native[field]));
  return { type: 'opaque', label, text: told.join('\n'), native };
}

function decodeReasoning(native: Fields, place: Place): ReasoningPart {
  const texts = ['summary', 'content'].flatMap((field) =>
    place.at(field).each(native[field] ?? [], (block, at) => at.string(at.record(block), 'text')),
  );
  const signature = place.optionalString(native, 'encrypted_content') ?? '';
  return { type: 'reasoning', text: texts.join('\n'), signature, native };
}

/** `answered` holds the ids of calls whose results are in the same run, so that the client owes none. */
function decodeOutput(native: Fields, place: Place, answered: ReadonlySet<unknown>): Part[] {
  if (isMessage(native)) {
    place.oneOf(native, 'role', ['assistant']);
    const { content } = native;
    if (typeof content === 'string') return [{ type: 'text', text: content, native }];
    return isAbsent(content) ? [] : decodeBlocks(content, place.at('content'));
  }
  place.string(native, isReference(native) ? 'id' : 'type');
  if (native.type === 'reasoning') return [decodeReasoning(native, place)];
  if (native.type === 'compaction') {
    place.string(native, 'encrypted_content');
    // Without `text`, which would mean that other vendors can read it.
    return [{ type: 'opaque', label: 'compaction', native }];
  }
  const kind = kindOfCall(native);
  const isOwed = kind !== undefined && !isHosted(native) && !answered.has(native.call_id);
  return [isOwed ? decodeCall(native, kind, place) : opaqueItem(native)];
}

/** The parts of a run of model output. `placeOf` gives the position of each item. */
export function decodeRun(run: readonly unknown[], placeOf: (index: number) => Place): Part[] {
  const results = run.map(fieldsOf).filter((item) => kindOfResult(item) && !isAbsent(item.call_id));
  const answered = new Set(results.map((item) => item.call_id));
  return Array.from(run, (item, index) => {
    const place = placeOf(index);
    return decodeOutput(place.record(item), place, answered);
  }).flat();
}

export function decodeItem(item: unknown, place: Place): Message {
  const native = place.record(item);
  if (isModelOutput(native, []))
    return { role: 'assistant', parts: decodeRun([native], () => place), native };
  if (isMessage(native)) {
    const role = place.oneOf(native, 'role', roles) === 'user' ? 'user' : 'system';
    return { role, parts: decodeBlocks(native.content, place.at('content')), native };
  }
  if (kindOfResult(native) === undefined) return { role: 'system', parts: [opaqueItem(native)], native };
  // A function may report under its name, without a call.
  const isNotice =
    native.type === 'function_call_output' && isAbsent(native.call_id) && !isEmpty(native.name);
  return { role: 'tool', parts: [isNotice ? opaqueItem(native) : decodeResult(native, place)], native };
}
