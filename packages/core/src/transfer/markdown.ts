import { liveCheckpoints } from '../checkpoints/timeline.ts';
import { infoOf } from '../directory/session-info.ts';
import type { Item } from '../log/item.ts';
import { inputText, partText } from '../log/message-text.ts';
import { pagesOf } from '../log/ranges.ts';
import { currentMemories } from '../memories/memory-record.ts';
import type { Part } from '../ports/message.ts';
import { currentFiles } from '../projects/file-records.ts';
import type { Transaction } from '../session/transaction.ts';
import { codeBlock, inline, printable, quotation } from './markdown-text.ts';

const PAGE_ITEMS = 200;
const ROLES = { system: 'System', user: 'User', assistant: 'Assistant', tool: 'Tool' } as const;

const heading = (level: number, text: string): string => `${'#'.repeat(level)} ${text}\n\n`;
const time = (at: number | Date): string =>
  `${new Date(at).toISOString().replace('T', ' ').slice(0, -5)} UTC`;

function partMarkdown(part: Part): string {
  switch (part.type) {
    case 'reasoning':
      return '';
    case 'call':
      return `Calls **${inline(part.name) || 'a tool'}**:\n\n${codeBlock(inputText(part), 'json')}`;
    case 'result':
      return `${part.isError ? 'Error from' : 'Result of'} **${inline(part.name ?? '') || 'a tool'}**:\n\n${codeBlock(partText(part))}`;
    default:
      return partText(part).trim() === '' ? '' : quotation(partText(part));
  }
}

function itemMarkdown(
  { seq, message, createdAt, model, reply }: Item,
  isPinned: boolean,
  level: number,
): string {
  const speaker = message.name ? `${inline(message.name)} (${message.role})` : ROLES[message.role];
  const notes = [
    `#${seq}`,
    time(createdAt),
    model && inline(model),
    isPinned && 'pinned',
    reply?.partial && 'cut off',
  ];
  const parts = message.parts.map(partMarkdown).filter(Boolean);
  return printable(
    `${heading(level, speaker)}*${notes.filter(Boolean).join(' · ')}*\n\n${parts.map((part) => `${part}\n\n`).join('')}`,
  );
}

function section(level: number, title: string, entries: readonly string[]): string {
  return entries.length === 0
    ? ''
    : printable(`${heading(level, title)}${entries.map((entry) => `- ${entry}\n`).join('')}\n`);
}

async function memoriesSection({ records }: Transaction, level: number): Promise<string> {
  return section(
    level,
    'Memories',
    (await currentMemories(records)).map(({ text }) => inline(text)),
  );
}

/** The current branch, compacted or not, without the model's reasoning. */
export async function* sessionMarkdown(source: Transaction, level: number): AsyncGenerator<string> {
  const { state, items } = source;
  const info = await infoOf(source);
  const facts = {
    Id: info.id,
    Project: info.project,
    Goal: info.goal,
    Model: info.model,
    Messages: String(info.items),
    'Last changed': time(info.updatedAt),
  };
  yield section(
    level,
    inline(info.name),
    Object.entries(facts).flatMap(([label, value]) => (value ? `${label}: ${inline(value)}` : [])),
  );
  const pinned = new Set(state.pins.map(([seq]) => seq));
  for (const page of pagesOf(await items.branch(state.head), PAGE_ITEMS)) {
    for (const item of await items.getAll(page, { keep: false }))
      yield itemMarkdown(item, pinned.has(item.seq), level + 1);
  }
  const summary = (await source.boundary(state.boundary))?.summary;
  if (summary) yield printable(`${heading(level + 1, 'Summary')}${quotation(summary)}\n\n`);
  yield await memoriesSection(source, level + 1);
  const checkpoints = (await liveCheckpoints(source)).filter(({ automatic }) => !automatic);
  yield section(
    level + 1,
    'Checkpoints',
    checkpoints.map(
      ({ at, label, state: { head } }) => `${time(at)}, at #${head}${label ? `: ${inline(label)}` : ''}`,
    ),
  );
}

/** What comes before its sessions. */
export async function* projectMarkdown(project: Transaction): AsyncGenerator<string> {
  yield heading(1, inline(project.handle.sessionId));
  yield section(2, 'Files', (await currentFiles(project.records)).map(({ path }) => inline(path)).sort());
  yield await memoriesSection(project, 2);
}
