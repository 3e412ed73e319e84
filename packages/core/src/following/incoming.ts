import { TierlineError } from '../errors.ts';
import { type JsonLimits, snapshot } from '../json/snapshot.ts';
import type { Entry } from '../log/item.ts';
import { checkFormat } from '../option-checks.ts';
import type { Format, Frame, SplitRequest } from '../ports/format.ts';

/** A host's request. Its messages are copied and validated one by one, and only when they are needed. */
export class Incoming {
  readonly split: SplitRequest;
  readonly given: readonly unknown[];
  /** A message may be several entries of the host's array. This is how far they have been counted. */
  private readonly counted = { messages: 0, entries: 0 };
  private readonly entryCount: number | undefined;
  private readonly entries = new Map<number, Entry>();

  constructor(
    readonly format: Format,
    private readonly request: object,
    private readonly limits: JsonLimits,
    split?: SplitRequest,
  ) {
    checkFormat(format);
    this.split = split ?? format.split(request);
    // The host may push to its array while the call is still running.
    this.given = this.split.history.slice();
    const whole = (request as Frame)[format.historyField];
    this.entryCount = Array.isArray(whole) ? whole.length : undefined;
  }

  /** The same request, for a conversation that the log already holds. */
  withoutMessages(changes: Partial<SplitRequest> = {}): Incoming {
    return new Incoming(this.format, this.request, this.limits, {
      ...this.split,
      ...changes,
      history: [],
      shorthand: undefined,
    });
  }

  entry(index: number): Entry {
    let entry = this.entries.get(index);
    if (!entry) {
      const path = `${this.format.historyField}[${this.placeOf(index)}]`;
      const raw = snapshot(this.given[index], path, this.limits, 'invalid_message');
      entry = { format: this.format.name, raw, message: this.format.decode(raw, path) };
      this.entries.set(index, entry);
    }
    return entry;
  }

  entriesFrom(start: number): Entry[] {
    return Array.from({ length: this.given.length - start }, (_, index) => this.entry(start + index));
  }

  private placeOf(index: number): number {
    const { given, counted, format } = this;
    const first = (this.split.frame[format.historyField] as unknown[]).length;
    if (first + given.length === this.entryCount) return first + index;
    const lengthAt = (at: number): number => (Array.isArray(given[at]) ? (given[at] as unknown[]).length : 1);
    while (counted.messages < index) counted.entries += lengthAt(counted.messages++);
    while (counted.messages > index) counted.entries -= lengthAt(--counted.messages);
    return first + counted.entries;
  }

  /** No provider takes a request without any. */
  requireMessages(inHistory: number, frame: Frame): void {
    if (this.split.needsNoMessages || inHistory + (frame[this.format.historyField] as unknown[]).length > 0)
      return;
    throw new TierlineError(
      'invalid_request',
      'The request has no messages, and there is no history to send.',
      {
        fix: 'Give at least one message.',
        facts: { path: this.format.historyField },
      },
    );
  }
}
