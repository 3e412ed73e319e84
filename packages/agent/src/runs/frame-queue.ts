import { TierlineError } from '@tierline/core';
import type { AgentFrame } from './run-types.ts';

/** For a run that nobody reads. Past it, the oldest text and tool frames go. */
const MOST_UNREAD = 2000;

/** Frames on their way to one reader, who may be slow or never come. */
export class FrameQueue implements AsyncIterable<AgentFrame> {
  private unread: AgentFrame[] = [];
  private wake: (() => void) | undefined;
  private isTaken = false;

  push(frame: AgentFrame): void {
    const last = this.unread.at(-1);
    if (frame.type === 'text' && last?.type === 'text')
      this.unread[this.unread.length - 1] = { type: 'text', text: last.text + frame.text };
    else this.unread.push(frame);
    if (this.unread.length > MOST_UNREAD) {
      const oldest = this.unread.findIndex(({ type }) => type === 'text' || type === 'tool');
      if (oldest >= 0) this.unread.splice(oldest, 1);
    }
    this.wake?.();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<AgentFrame> {
    if (this.isTaken) {
      throw new TierlineError('conflict', "This run's frames already have a reader.", {
        fix: 'Use onFrame to follow it from several places.',
      });
    }
    this.isTaken = true;
    for (;;) {
      const frame = this.unread.shift();
      if (frame) yield frame;
      else {
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
      }
      if (frame?.type === 'done') return;
    }
  }
}
