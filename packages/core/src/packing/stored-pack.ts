import type { Boundary } from '../compaction/boundary.ts';
import { clone } from '../json/values.ts';
import type { Item } from '../log/item.ts';
import { damaged } from '../log/state.ts';
import type { Frame } from '../ports/format.ts';
import type { RecallStyle } from '../recall/style.ts';
import type { Uses } from '../recall/uses.ts';
import type { Scoring } from '../scoring/score.ts';
import type { PrefixBreak } from './pack.ts';
import type { Placed } from './slot.ts';
import type { Destination } from './target.ts';

/** What most packs of a session have in common. It is stored once. */
export interface Setup extends Destination {
  readonly historyField: string;
  /** Changes when the system prompt or the tools do. */
  readonly signature: string;
  /** Later requests do not continue it. */
  readonly isAside?: boolean;
  /** The history field holds the whole history, as the host wrote it. */
  readonly isShorthand?: boolean;
  readonly recall?: RecallStyle | undefined;
  readonly goal: string | undefined;
  readonly pinned: readonly number[];
  readonly scoring: Scoring;
  readonly scorer: number;
}

/** Everything that describes and explains a pack. */
export interface PackFacts {
  readonly setup: Setup;
  /** In the order sent, after those that have no message of their own. */
  readonly lines: readonly Placed[];
  readonly boundary: Boundary | undefined;
  readonly head: Item | undefined;
  /** In a preview: the head has not been logged. */
  readonly endsInDraft?: boolean;
  readonly request: Item | undefined;
  readonly uses: Uses;
  readonly createdAt: number;
  readonly tokens: number;
  readonly frameTokens: number;
  /** Those that belong to no line. */
  readonly repairs: readonly string[];
  readonly prefixBreak: PrefixBreak | undefined;
}

export interface SentLine extends Placed {
  /** Without our cache markers. */
  readonly wire: readonly unknown[];
  /** The piece that rebuilds it, or 0 when it is its item's own JSON. */
  readonly piece: number;
  /** The piece with its recall's references, or 0. */
  readonly recallPiece: number;
  /** It held something that has been erased since, and each of its messages is `ERASED_MESSAGE`. */
  readonly isErased?: boolean;
}

export const ERASED_MESSAGE = Object.freeze({ erased: true });

/** A message that the format's last step changed. */
export interface Marked {
  readonly index: number;
  readonly line: SentLine;
  readonly message: unknown;
}

export interface StoredPack extends PackFacts {
  readonly seq: number;
  readonly lines: readonly SentLine[];
  readonly marked: readonly Marked[];
  /** The request's other fields, each as JSON. */
  readonly fields: readonly (readonly [name: string, json: string])[];
  readonly setupPiece: number;
  /** `tokens` without calibration. */
  readonly priorTokens: number;
  /** The pack that begins its chain of differences, and the length of the list that one holds. */
  readonly chain: { readonly start: number; readonly numbers: number };
}

export function wireMessages(lines: readonly { readonly wire: readonly unknown[] }[]): unknown[] {
  const messages: unknown[] = [];
  for (const { wire } of lines) for (const message of wire) messages.push(message);
  return messages;
}

/** The messages are copied, so that a host may change what it is given. */
export function assembleRequest(frame: Frame, historyField: string, history: readonly unknown[]): Frame {
  const messages = [...(frame[historyField] as unknown[])];
  for (const message of history) {
    if (Array.isArray(message)) for (const entry of message) messages.push(clone(entry));
    else messages.push(clone(message));
  }
  return { ...frame, [historyField]: messages };
}

export function replayRequest({ seq, lines, marked, fields, setup }: StoredPack): Frame {
  const history = wireMessages(lines);
  for (const { index, message } of marked) history[index] = message;
  const frame = Object.fromEntries(fields.map(([name, json]) => [name, JSON.parse(json)]));
  if (setup.isShorthand) return frame;
  if (!Array.isArray(frame[setup.historyField])) throw damaged(`pack ${seq}`);
  return assembleRequest(frame, setup.historyField, history);
}
