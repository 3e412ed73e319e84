import { makeId } from '../log/ids.ts';
import type { FoundItem } from './hit.ts';
import type { Document } from './shelf.ts';

// Packs store excerpts as references, and replay renders them again: what this file writes may never change.

const ID_KINDS = { message: 'item', summary: 'summary', file: 'chunk', memory: 'memory' } as const;
const LABEL_CHARS = 200;
/** No text may start a line that reads like another excerpt's. */
const FORGED_LABEL = /\n(?=\[(?:#|file |memory |summary ))/g;

export type Excerpt = Omit<FoundItem, 'tokens'>;

const newlinesIn = (text: string): number => text.split('\n').length - 1;

export function excerptOf(document: Document, start: number, end: number, key: string): Excerpt {
  const { seq, kind, createdAt, role, speaker, path, startLine = 1 } = document;
  const text = document.text.slice(start, end);
  const first = path === undefined ? 0 : startLine + newlinesIn(document.text.slice(0, start));
  return {
    id: makeId(key, ID_KINDS[kind], seq),
    kind,
    seq,
    text,
    createdAt: new Date(createdAt),
    ...(text.length < document.text.length && { range: [start, end] }),
    ...(role && { role }),
    ...(speaker !== undefined && { name: speaker }),
    ...(path !== undefined && { path, lines: [first, first + newlinesIn(text.replace(/\n$/, ''))] }),
  };
}

function labelOf({ id, kind, seq, createdAt, role, name, path, lines }: Excerpt): string {
  const date = createdAt.toISOString().split('T', 1)[0];
  if (kind === 'file') return `file ${path ?? id}${lines ? `:${lines[0]}-${lines[1]}` : ''}`;
  if (kind === 'memory') return `memory ${id} ${date}`;
  if (kind === 'summary') return `summary ${date}`;
  return `#${seq} ${date} ${role === 'tool' && name ? `tool ${name}` : (name ?? role ?? '')}`;
}

/** An excerpt as a model reads it, behind its date and speaker or its path. */
export function lineOf(excerpt: Excerpt): string {
  const { kind, text, range } = excerpt;
  const label = labelOf(excerpt)
    .slice(0, LABEL_CHARS)
    .replace(/[\s\]]+/g, ' ')
    .trim();
  const body = `${kind === 'file' ? '\n' : ' '}${text.trimEnd()}`.replace(FORGED_LABEL, '\n ');
  return `[${label}${range && kind !== 'file' ? ', in part' : ''}]${body}`;
}

export const hasItemLabel = (lines: string, seq: number): boolean => lines.includes(`[#${seq} `);
export const hasSummaryLabel = (lines: string): boolean => lines.includes('[summary ');

/** What an excerpt takes in a list of them. */
export function lineTokens(excerpt: Excerpt, count: (text: string) => number): number {
  return count(`${lineOf(excerpt)}\n`);
}
