import { TierlineError } from '@tierline/core';
import type { BulkFrame } from './bulk-types.ts';
import { unlessCancelled } from './errors.ts';

const MOST_UNREAD = 64;

/** A bounded queue. A reader misses nothing from its first read on, and until then the oldest frames go. */
export class Frames {
  private readonly unread: BulkFrame[] = [];
  private reader: 'none' | 'reading' | 'gone' = 'none';
  private readonly waiting: (() => void)[] = [];

  push(frame: BulkFrame): void {
    this.unread.push(frame);
    if (this.reader !== 'reading' && this.unread.length > MOST_UNREAD) this.unread.shift();
    this.notify();
  }

  async room(signal: AbortSignal): Promise<void> {
    while (this.reader === 'reading' && this.unread.length >= MOST_UNREAD)
      await unlessCancelled(this.change(), signal);
  }

  async *read(): AsyncGenerator<BulkFrame> {
    if (this.reader !== 'none')
      throw new TierlineError('conflict', "A job's frames can be read only once.", { fix: 'Use job.done.' });
    this.reader = 'reading';
    try {
      for (let frame: BulkFrame | undefined; frame?.type !== 'done'; ) {
        frame = this.unread.shift();
        this.notify();
        if (frame) yield frame;
        else await this.change();
      }
    } finally {
      this.reader = 'gone';
      this.notify();
    }
  }

  private change(): Promise<void> {
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private notify(): void {
    for (const wake of this.waiting.splice(0)) wake();
  }
}
