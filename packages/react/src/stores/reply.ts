import type { RunInfo } from '@tierline/agent';
import type { ContextItem } from '@tierline/core';
import type { ReplyState, ToolActivity } from '../hooks/hook-types.ts';
import { nameOf, type SessionKey } from '../sources/backend.ts';
import { type Channel, type ChannelEvent, channelOf } from './channel.ts';
import type { Hub, StoreRef } from './hub.ts';
import { itemsOf } from './items.ts';
import { runOf } from './queries.ts';
import type { Query } from './query.ts';
import { Store } from './store.ts';
import { NONE, type Page } from './values.ts';

const DRAFT_MS = 500;
/** Enough to tell one answer from another. */
const COMPARED_CHARS = 200;

export const NO_REPLY: ReplyState = { text: '', tools: NONE };

/** An item joins the parts of its text with line breaks that the stream does not have. */
const opening = (text: string): string => text.slice(0, COMPARED_CHARS).replace(/\s/g, '');

/** Whether an answer of the current turn is this text's item. */
function isLogged(text: string, items: readonly ContextItem[]): boolean {
  const turn = items.slice(items.findLastIndex(({ role }) => role === 'user') + 1);
  const streamed = opening(text).slice(0, COMPARED_CHARS / 2);
  return turn.some((item) => item.role === 'assistant' && opening(item.text).startsWith(streamed));
}

const isOver = ({ stage }: ToolActivity): boolean => stage === 'done' || stage === 'failed';

/** The answer being written. It is shown until the very moment that its item is. */
class ReplyStore extends Store<ReplyState> {
  private readonly channel: Channel;
  private readonly items: Query<Page<ContextItem>>;
  private readonly run: Query<RunInfo | undefined>;
  /** From the answer's start. */
  private text = '';
  /** What came after a part that was missed. */
  private tail: { readonly offset: number; readonly text: string } | undefined;
  /** A finished answer whose item is being read. */
  private ended = '';
  private tools: readonly ToolActivity[] = NONE;
  private runId: string | undefined;
  /** Frames have brought all of `text`. Until then it comes from the draft that the writer saves. */
  private isStreaming = false;
  private isReadingDraft = false;
  private answers = 0;

  constructor(source: Hub, key: SessionKey) {
    super(source, NO_REPLY);
    this.channel = this.use(channelOf(key));
    this.items = this.use(itemsOf(key));
    this.run = this.use(runOf(key));
    this.onStop(this.channel.on((event) => this.receive(event)));
    this.onStop(this.items.subscribe(() => this.show()));
    this.onStop(this.run.subscribe(() => this.followRun()));
    this.every(DRAFT_MS, () => this.readDraft());
  }

  private receive(event: ChannelEvent): void {
    if (event.type === 'ready' || event.type === 'deleted') {
      this.forget();
      this.tools = NONE;
      this.isStreaming = false;
    } else if (event.type === 'gap') this.isStreaming = false;
    else if (event.type === 'text_end') void this.end();
    else if (event.type === 'text') this.addText(event.offset, event.text);
    else if (event.type === 'tool') {
      const { type: _, runId: __, ...tool } = event;
      this.addTool(tool);
    } else return;
    if ('runId' in event) this.runId = event.runId;
    this.show();
  }

  private addText(offset: number, text: string): void {
    if (offset === 0) {
      this.forget();
      this.tools = NONE;
    }
    const { tail } = this;
    const follows = tail && tail.offset + tail.text.length === offset;
    this.tail = follows ? { offset: tail.offset, text: tail.text + text } : { offset, text };
    this.attachTail();
  }

  private attachTail(): void {
    const { tail, text } = this;
    if (!tail) return;
    this.isStreaming = tail.offset <= text.length;
    if (!this.isStreaming) return;
    this.text += tail.text.slice(text.length - tail.offset);
    this.tail = undefined;
  }

  private addTool(tool: ToolActivity): void {
    const { tools } = this;
    if (tools.some(({ key }) => key === tool.key))
      this.tools = tools.map((known) => (known.key === tool.key ? tool : known));
    else this.tools = tools.every(isOver) ? [tool] : [...tools, tool];
  }

  private forget(): void {
    this.answers++;
    this.text = '';
    this.tail = undefined;
  }

  private async end(): Promise<void> {
    const { text } = this;
    this.forget();
    if (!text) return;
    this.ended = text;
    await this.items.refresh();
    if (this.ended === text) this.ended = '';
    this.show();
  }

  /** The run's state is read, and may be behind the frames of the next run. */
  private get isAtRest(): boolean {
    const run = this.run.state.value;
    return run !== undefined && run.status !== 'running' && Number(run.id) >= Number(this.runId ?? 0);
  }

  private followRun(): void {
    if (this.isAtRest) {
      this.tools = NONE;
      this.isStreaming = false;
      void this.end();
    }
    this.show();
  }

  /** For a tab that joined late, and for a run whose frames cannot reach this one. */
  private async readDraft(): Promise<void> {
    const { channel, answers } = this;
    const isRunning = this.run.state.value?.status === 'running' && channel.state.state === 'live';
    if (!isRunning || this.isStreaming || this.isReadingDraft) return;
    this.isReadingDraft = true;
    // A failure shows in the connection's state, and the next turn tries again.
    const recovery = await (await channel.link).session.recovery().catch(() => undefined);
    this.isReadingDraft = false;
    if (!recovery || this.isStreaming || answers !== this.answers) return;
    const draft = recovery.inFlight.findLast((work) => work.kind === 'reply')?.text ?? '';
    if (draft.startsWith(this.text)) {
      this.text = draft;
      this.attachTail();
    } else if (!draft || !this.text.startsWith(draft)) void this.end();
    this.show();
  }

  private show(): void {
    const items = this.items.state.value?.values ?? NONE;
    const text = [this.ended, this.text].find((text) => text && !isLogged(text, items)) ?? '';
    this.set({ text, tools: this.isAtRest ? NONE : this.tools });
  }
}

export const replyOf = (key: SessionKey): StoreRef<ReplyStore> => ({
  key: `reply${nameOf(key)}`,
  create: (source) => new ReplyStore(source, key),
});
