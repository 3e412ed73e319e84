import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger, Registry } from '@tierline/core';
import { loggable } from '../loggable.ts';
import { Backlog } from './backlog.ts';
import type { Frame } from './frames.ts';
import { readProgress } from './progress.ts';
import type { Seal } from './seal.ts';

/** Between the messages of one session, since each is a commit on PostgreSQL. */
const GATHER_MS = 100;
/** Sealed, in base64 and with its topic, this much JSON is within a registry's 4,000 bytes. */
const MESSAGE_BYTES = 2800;
/** JSON takes up to six bytes for a character. */
const PIECE_CHARS = 350;
const PASSING = new Set(['text', 'text_end', 'tool', 'gap']);

function* piecesOf(frame: Frame): Generator<Frame> {
  const { type, text, message, offset } = frame;
  if (type !== 'text') {
    yield typeof message === 'string' ? { ...frame, message: message.slice(0, PIECE_CHARS) } : frame;
    return;
  }
  for (const { 0: piece, index } of String(text).matchAll(new RegExp(`.{1,${PIECE_CHARS}}`, 'gsu')))
    yield { ...frame, text: piece, offset: Number(offset) + index };
}

function* messagesOf(frames: readonly Frame[]): Generator<string> {
  let batch = '';
  for (const frame of frames) {
    for (const piece of piecesOf(frame)) {
      const json = JSON.stringify(piece);
      if (batch !== '' && Buffer.byteLength(batch + json) > MESSAGE_BYTES) {
        yield `[${batch}]`;
        batch = '';
      }
      batch += batch === '' ? json : `,${json}`;
    }
  }
  yield `[${batch}]`;
}

/** Carries the frames that are in no log to every node, this one included. Any of them may be lost. */
export class Relay {
  private readonly backlogs = new Map<string, Backlog>();
  private isClosed = false;

  constructor(
    private readonly registry: Registry,
    private readonly seal: Seal,
    private readonly logger: Logger,
  ) {}

  /** The first goes at once, and those that follow it closely go together. */
  send(topic: string, frame: Frame): void {
    const known = this.backlogs.get(topic);
    const backlog = known ?? new Backlog();
    backlog.add(frame);
    if (known) return;
    this.backlogs.set(topic, backlog);
    void this.publish(topic, backlog);
  }

  /** `listenerOf` gives nothing for a topic that nobody here follows, whose messages then stay sealed. */
  subscribe(listenerOf: (topic: string) => ((frame: Frame) => void) | undefined): () => void {
    return this.registry.subscribe((message) => {
      const { topic, ...progress } = readProgress(message) ?? {};
      if (topic !== undefined) return listenerOf(topic)?.({ type: 'compaction', ...progress });
      const [kind, to = '', sealed = ''] = message.split(' ');
      const listener = kind === 'frames' && listenerOf(to);
      if (listener) this.open(to, sealed).forEach(listener);
    });
  }

  close(): void {
    this.isClosed = true;
  }

  private open(topic: string, sealed: string): Frame[] {
    try {
      return (JSON.parse(this.seal.open(topic, sealed)) as Frame[]).filter(({ type }) => PASSING.has(type));
    } catch {
      // Anything may publish on a database's channel.
      return [];
    }
  }

  private async publish(topic: string, backlog: Backlog): Promise<void> {
    while (!backlog.isEmpty && !this.isClosed) {
      try {
        for (const json of messagesOf(backlog.take()))
          await this.registry.publish(`frames ${topic} ${this.seal.close(topic, json)}`);
      } catch (error) {
        this.logger.warn({ error: loggable(error) }, 'progress not sent');
      }
      await sleep(GATHER_MS, undefined, { ref: false });
    }
    this.backlogs.delete(topic);
  }
}
