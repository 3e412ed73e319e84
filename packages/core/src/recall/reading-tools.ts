import { TierlineError } from '../errors.ts';
import { pagesOf } from '../log/ranges.ts';
import { findFile, readFileText } from '../projects/file-records.ts';
import { excerptOf, lineOf } from '../search/excerpt.ts';
import { itemDocument } from '../search/item-document.ts';
import { mapBranch } from '../search/map-branch.ts';
import type { Document } from '../search/shelf.ts';
import type { Transaction } from '../session/transaction.ts';
import { type Paging, pageEnd } from './pages.ts';
import { noteUses } from './uses.ts';

const ITEM_PAGE = 32;

/** What a tool found, and a sentence on how to go on. */
export interface Reading {
  readonly text: string;
  readonly more?: string | undefined;
}

function missing(problem: string, fix: string): TierlineError {
  return new TierlineError('not_found', problem, { fix });
}

async function rangeOf(tx: Transaction, ref: string): Promise<[number, number]> {
  if (/summary/i.test(ref)) return [1, (await tx.boundary(tx.state.boundary))?.through ?? 0];
  const [, from, to = from] = /^\s*#?(\d{1,12})(?:\s*-\s*#?(\d{1,12}))?\s*$/.exec(ref) ?? [];
  return [Number(from), Number(to)];
}

/** One document from `offset`, as far as fits. */
function page(
  document: Document,
  offset: number,
  key: string,
  paging: Paging,
): { line: string; end: number } {
  const label = paging.count(lineOf({ ...excerptOf(document, offset, offset, key), range: [0, 0] }));
  const end = pageEnd(document.text, offset, { ...paging, maxTokens: paging.maxTokens - label });
  return { line: lineOf(excerptOf(document, offset, end, key)), end };
}

export async function expand(
  tx: Transaction,
  { ref, offset = 0 }: { ref: string; offset?: number | undefined },
  paging: Paging,
): Promise<Reading> {
  const [from, to] = await rangeOf(tx, ref);
  const wanted = (await mapBranch(tx)).ranges
    .map(([first, last]) => [Math.max(first, from), Math.min(last, to)] as const)
    .filter(([first, last]) => first <= last);
  if (wanted.length === 0)
    throw missing(
      `${JSON.stringify(ref.slice(0, 80))} names no message of this conversation.`,
      'Give a ref such as "#12".',
    );

  const lines: string[] = [];
  let left = paging.maxTokens;
  for (const seqs of pagesOf(wanted, ITEM_PAGE)) {
    for (const item of await tx.items.getAll(seqs, { keep: false })) {
      const document = itemDocument(item);
      const start = lines.length === 0 ? Math.min(offset, document.text.length) : 0;
      const { line, end } = page(document, start, tx.ref.key, { ...paging, maxTokens: left });
      const cost = paging.count(`${line}\n`);
      const isWhole = end === document.text.length;
      const rest = `ref "#${item.seq}${item.seq < to ? `-${to}` : ''}"`;
      if (lines.length > 0 && (!isWhole || cost > left)) return { text: lines.join('\n'), more: rest };
      if (from === to) noteUses(tx.state, [item.seq]);
      if (!isWhole) return { text: line, more: `${rest} and offset ${end}` };
      lines.push(line);
      left -= cost;
    }
  }
  return { text: lines.join('\n') };
}

export function readText(text: string, offset: number, paging: Paging): Reading {
  const end = pageEnd(text, Math.min(offset, text.length), paging);
  return { text: text.slice(offset, end), more: end < text.length ? `offset ${end}` : undefined };
}

function startOfLine(text: string, line: number): number {
  let at = 0;
  for (let skipped = 1; skipped < line && at < text.length; skipped++)
    at = text.indexOf('\n', at) + 1 || text.length;
  return at;
}

export async function readFile(
  tx: Transaction,
  { path, line, offset }: { path: string; line?: number | undefined; offset?: number | undefined },
  paging: Paging,
): Promise<Reading> {
  const project = await tx.peer(tx.state.projectKey);
  // Search shows a place as `path:first-last`.
  const [place = '', first = 1] = /:(\d{1,9})(?:-\d{1,9})?$/.exec(path) ?? [];
  const file = project && (await findFile(project.records, path.slice(0, path.length - place.length)));
  if (!project || !file)
    throw missing(`The project has no file ${JSON.stringify(path.slice(0, 200))}.`, 'Search for its name.');
  const text = await readFileText(project.records, file);
  const start = offset ? Math.min(offset, text.length) : startOfLine(text, line ?? Number(first));
  const document: Document = { seq: file.seq, kind: 'file', text, createdAt: 0, path: file.path };
  const { line: shown, end } = page(document, start, project.ref.key, paging);
  return { text: shown, more: end < text.length ? `offset ${end}` : undefined };
}
