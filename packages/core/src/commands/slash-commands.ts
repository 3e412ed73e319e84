import type { Session } from '../api.ts';
import type { CompactResult } from '../compaction/compaction.ts';
import { LABEL_CHARS } from '../option-schemas.ts';
import type { CommandResult } from './command-result.ts';

type Commands = Pick<Session, 'compact' | 'checkpoint'>;

const COMPACT_FLAGS = ['--force', '--fast'];
const SHOWN_CHARS = 40;

const figure = (count: number): string => count.toLocaleString('en-US');

function describeCompaction(result: CompactResult): string {
  if (result.outcome === 'cooldown') {
    return `The summarizer ran a moment ago. Try again in ${Math.ceil(result.retryAfterMs / 1000)} s, or use /compact --force.`;
  }
  if (result.outcome !== 'compacted') return 'There is nothing to compact.';
  const { tokensBefore, tokensAfter, durationMs } = result.compaction;
  const percent = Math.round((1 - tokensAfter / tokensBefore) * 100);
  return `Compacted from ${figure(tokensBefore)} to ${figure(tokensAfter)} tokens, ${percent}% fewer, in ${figure(Math.round(durationMs))} ms.`;
}

async function compact(session: Commands, words: string): Promise<CommandResult> {
  // Phones and word processors turn two hyphens into a dash.
  const flags = words
    .replace(/[\u2013\u2014]/g, '--')
    .toLowerCase()
    .split(/\s+/)
    .filter(Boolean);
  const unknown = flags.find((flag) => !COMPACT_FLAGS.includes(flag));
  if (unknown !== undefined) {
    const message = `/compact does not take ${JSON.stringify(unknown.slice(0, SHOWN_CHARS))}. Use /compact [--force] [--fast].`;
    return { command: 'compact', ok: false, message };
  }
  const result = await session.compact({ force: flags.includes('--force'), fast: flags.includes('--fast') });
  return {
    command: 'compact',
    ok: result.outcome === 'compacted',
    message: describeCompaction(result),
    result,
  };
}

async function saveProgress(session: Commands, words: string): Promise<CommandResult> {
  const command = 'save-progress';
  const label = (/^"([^"]*)"$/.exec(words)?.[1] ?? words).replace(/\s+/g, ' ').trim();
  if (label.length > LABEL_CHARS)
    return { command, ok: false, message: `A label has at most ${LABEL_CHARS} characters.` };
  const checkpoint = await session.checkpoint(label || undefined);
  const size = `${figure(checkpoint.items)} ${checkpoint.items === 1 ? 'message' : 'messages'}`;
  return {
    command,
    ok: true,
    message: `Saved ${label ? JSON.stringify(label) : 'a checkpoint'} at ${size}.`,
    checkpoint,
  };
}

/** Undefined for any other input, such as a path or the host's own command. A user's mistake is a message, not an error. */
export async function runCommand(session: Commands, input: string): Promise<CommandResult | undefined> {
  const text = input.trim();
  const [typed, name] = /^\/(compact|save-progress)(?=\s|$)/i.exec(text) ?? [];
  if (typed === undefined) return undefined;
  return (name?.toLowerCase() === 'compact' ? compact : saveProgress)(
    session,
    text.slice(typed.length).trim(),
  );
}
