import { spokenText } from '../../log/message-text.ts';
import type { Message } from '../../ports/message.ts';
import { type Count, clipToTokens } from '../../text/shorten.ts';
import { type Entry, parse } from './document.ts';
import { mergeRepeats } from './novelty.ts';
import { Progress } from './progress.ts';
import { renderWithin } from './selection.ts';
import { userEntries } from './user-words.ts';

export interface RuleSummaryInput {
  /** The summary so far: an earlier result of this function, a model's free text, or ''. */
  readonly previous: string;
  /** The messages that now leave the prompt, oldest first. */
  readonly messages: readonly Message[];
  /** The session's goal. It replaces the one in `previous`. */
  readonly goal: string | undefined;
  readonly maxTokens: number;
  readonly count: Count;
}

const GOAL_SHARE = 0.2;

/** A sectioned summary of at most `maxTokens`, made with no model. '' when nothing fits or nothing happened. */
export function summarizeByRules({ previous, messages, goal, maxTokens, count }: RuleSummaryInput): string {
  if (maxTokens <= 0) return '';
  const before = parse(previous);
  const progress = new Progress(before.entries);
  const spoken = before.entries.filter(({ turn }) => turn !== undefined);
  let { turns } = before;

  for (const message of messages) {
    progress.toolsRan(message);
    const text = message.role === 'tool' ? '' : spokenText(message);
    if (text.trim() === '') continue;
    if (message.role !== 'assistant') spoken.push(...userEntries(text, ++turns, progress.userSpoke()));
    else if (!message.parts.some(({ type }) => type === 'call')) progress.replied(text, turns);
  }

  const goalText = clipToTokens(goal?.trim() ?? '', maxTokens * GOAL_SHARE, count);
  const goals: Entry[] = goalText === '' ? [] : [{ section: 'goals', text: goalText }];
  const notes = before.entries.filter(({ section, turn }) => section === 'notes' && turn === undefined);
  const entries = [...notes, ...goals, ...mergeRepeats(spoken), ...progress.entries()];
  return renderWithin({ turns, entries }, maxTokens, count);
}
