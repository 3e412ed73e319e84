import { bearsMark } from '../erasing/marks.ts';
import { sameJson, sortedJson } from '../json/equal.ts';
import { hash } from '../json/hash.ts';
import { type Item, isInstruction, parentOf } from '../log/item.ts';
import { spokenText } from '../log/message-text.ts';
import { inFormat } from '../log/translate.ts';
import { ERASED_MESSAGE } from '../packing/stored-pack.ts';
import type { Format } from '../ports/format.ts';
import type { Message } from '../ports/message.ts';
import type { Incoming } from './incoming.ts';

/** Messages of Tierline's own making, such as a summary or a stub. */
export interface OwnStep {
  readonly wire: readonly unknown[];
  /** Where the branch stands if the host's array parts from ours here. */
  readonly before: number;
}

/** What the host may be expected to send next. */
export type Step = Item | OwnStep;

export interface Track {
  readonly steps: readonly Step[];
  /** Where the branch stands after the last step. */
  readonly end: number;
}

/** How far a host's array runs along a track. */
export interface Match {
  /** How many of the host's messages are accounted for. */
  readonly consumed: number;
  /** The item that the rest of them follow. */
  readonly base: number;
  readonly reachesEnd: boolean;
  readonly hasOwnSteps: boolean;
  /** The lowest item that the host sent. */
  readonly from: number;
  /** Messages that the host gave in a form that is not quite the log's. */
  readonly hostForms: Map<number, unknown>;
}

interface Known {
  readonly format: Format;
  readonly wire: readonly unknown[];
  keys?: readonly string[];
  /** The host's last form of it, which the next request most likely repeats. */
  hostForm?: unknown;
}

const known = new WeakMap<Step, Known>();

/** What an echo of a reply preserves, however the host rebuilt it. */
function gist(message: Message): string {
  const ids = message.parts.flatMap((part) =>
    part.type === 'call' ? part.id || sortedJson([part.name, part.input]) : [],
  );
  return JSON.stringify([spokenText(message).replace(/\s+/g, ''), ids]);
}

/** Compares a host's messages with what the log and the packs hold. */
export class Matcher {
  private readonly format: Format;
  private readonly hostKeys: string[] = [];

  constructor(
    readonly incoming: Incoming,
    /** Those of every erased item. */
    readonly erasedMarks: readonly string[] = [],
  ) {
    this.format = incoming.format;
  }

  run({ steps, end }: Track, start = 0, hostStart = 0): Match {
    const hostForms = new Map<number, unknown>();
    let [consumed, from, hasOwnSteps] = [hostStart, Number.POSITIVE_INFINITY, false];
    for (let index = start; index < steps.length; index++) {
      const step = steps[index] as Step;
      let taken = this.take(step, consumed, hostForms);
      const joined = taken === undefined ? this.joined(steps, index, consumed) : 0;
      if (joined > 0) [taken, index] = [1, index + joined - 1];
      if (taken === undefined) {
        const base = 'wire' in step ? step.before : parentOf(step);
        return { consumed, base, reachesEnd: false, hasOwnSteps, from, hostForms };
      }
      consumed += taken;
      if ('wire' in step) hasOwnSteps = true;
      else from = Math.min(from, step.seq);
    }
    return { consumed, base: end, reachesEnd: true, hasOwnSteps, from, hostForms };
  }

  /** How many of the host's messages, from `at`, are this step. Undefined when they are not. */
  take(step: Step, at: number, hostForms: Map<number, unknown>): number | undefined {
    const item = 'wire' in step ? undefined : step;
    if (item?.format === this.format.name && sameJson(item.raw, this.incoming.given[at])) return 1;
    return this.takeReworded(step, at, hostForms);
  }

  /** Apart from `take`, since its closure would cost an allocation for every message of a resent history. */
  private takeReworded(step: Step, at: number, hostForms: Map<number, unknown>): number | undefined {
    const item = 'wire' in step ? undefined : step;
    const { given } = this.incoming;
    const memo = this.memoOf(step);
    const { wire } = memo;
    if (item?.erased && this.isResent(item.erased, at, wire.length)) return wire.length;
    if (item && memo.hostForm !== undefined && sameJson(memo.hostForm, given[at])) {
      hostForms.set(item.seq, memo.hostForm);
      return 1;
    }
    if (
      at + wire.length > given.length ||
      !wire.every((ours, index) => this.isSame(ours, at + index, item))
    ) {
      // A host keeps the system prompt apart from its history.
      return item && isInstruction(item) ? 0 : undefined;
    }
    if (item && wire.length === 1 && !sameJson(wire[0], given[at])) {
      memo.hostForm = this.incoming.entry(at).raw;
      hostForms.set(item.seq, memo.hostForm);
    }
    return wire.length;
  }

  /** Messages that can match have the same key. */
  keysOf(step: Step): readonly string[] {
    const memo = this.memoOf(step);
    if ('erased' in step && step.erased) return memo.wire.map(() => '');
    memo.keys ??= memo.wire.map((raw) =>
      raw === ERASED_MESSAGE ? '' : this.key(raw, this.format.decode(raw, 'message')),
    );
    return memo.keys;
  }

  hostKey(index: number): string {
    const { raw, message } = this.incoming.entry(index);
    this.hostKeys[index] ??= this.key(raw, message);
    return this.hostKeys[index];
  }

  /** Whether the host still sends an erased item as it was. */
  private isResent(marks: readonly string[], at: number, length: number): boolean {
    const places = Array.from({ length }, (_, offset) => at + offset);
    if (at + length > this.incoming.given.length) return false;
    return places.some((index) => bearsMark(this.incoming.entry(index).message, marks));
  }

  /** How many steps from `start` the host's message at `at` is: replies in a row can read as one. */
  private joined(steps: readonly Step[], start: number, at: number): number {
    const given = this.incoming.given[at];
    if (!Array.isArray(given)) return 0;
    const entries: unknown[] = [];
    let end = start;
    for (; end < steps.length && entries.length < given.length; end++) {
      entries.push(...this.memoOf(steps[end] as Step).wire.flat());
    }
    return sameJson(entries, given) ? end - start : 0;
  }

  private key(raw: unknown, message: Message): string {
    // Only the comparison that follows can tell which erased item it is.
    if (this.erasedMarks.length > 0 && bearsMark(message, this.erasedMarks)) return '';
    return hash(message.role === 'assistant' ? gist(message) : sortedJson(this.format.canonical(raw)));
  }

  private isSame(ours: unknown, index: number, item: Item | undefined): boolean {
    const { format, incoming } = this;
    // What we once sent there is no longer known.
    if (ours === ERASED_MESSAGE || sameJson(ours, incoming.given[index])) return true;
    const { raw, message } = incoming.entry(index);
    if (sameJson(format.canonical(ours), format.canonical(raw))) return true;
    return item?.reply !== undefined && message.role === 'assistant' && gist(message) === gist(item.message);
  }

  private memoOf(step: Step): Known {
    let memo = known.get(step);
    if (memo?.format !== this.format) {
      memo = { format: this.format, wire: 'wire' in step ? step.wire : inFormat(step, this.format) };
      known.set(step, memo);
    }
    return memo;
  }
}
