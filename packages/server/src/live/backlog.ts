import type { Frame } from './frames.ts';

const MOST_CHARS = 256 * 1024;
/** What a frame holds beside its words. */
const FRAME_CHARS = 256;

const lengthOf = (field: unknown): number => (typeof field === 'string' ? field.length : 0);
const sizeOf = ({ text, message }: Frame): number => FRAME_CHARS + lengthOf(text) + lengthOf(message);

function continues(earlier: Frame, frame: Frame): boolean {
  if (earlier.type !== 'text' || earlier.runId !== frame.runId || earlier.model !== frame.model) return false;
  return frame.offset === undefined || frame.offset === Number(earlier.offset) + lengthOf(earlier.text);
}

function outdates(earlier: Frame, frame: Frame): boolean {
  if (earlier.type !== frame.type) return false;
  return frame.type === 'compaction' || (earlier.stage === 'progress' && earlier.key === frame.key);
}

/** Frames that are in no log and wait for a reader. Text is joined, old progress goes, and the rest is bounded. */
export class Backlog {
  private frames: Frame[] = [];
  private chars = 0;

  get isEmpty(): boolean {
    return this.frames.length === 0;
  }

  /** When it is full, a `gap` frame takes the place of all that waited. */
  add(frame: Frame): void {
    if (this.chars > MOST_CHARS) {
      this.take();
      this.frames.push({ type: 'gap' });
    }
    const last = this.frames.at(-1);
    if (frame.type === 'text' && last && continues(last, frame)) {
      this.frames[this.frames.length - 1] = { ...last, text: `${last.text}${frame.text}` };
      this.chars += lengthOf(frame.text);
      return;
    }
    const stale = this.frames.findIndex((earlier) => outdates(earlier, frame));
    if (stale >= 0) this.chars -= sizeOf(this.frames.splice(stale, 1)[0] as Frame);
    this.frames.push(frame);
    this.chars += sizeOf(frame);
  }

  take(): Frame[] {
    this.chars = 0;
    return this.frames.splice(0);
  }
}
