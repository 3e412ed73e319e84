import type { Item } from '../log/item.ts';
import type { ItemLog } from '../log/item-log.ts';
import { originOf } from '../log/lineage.ts';
import type { Records } from '../log/records.ts';
import { damaged, type SessionState } from '../log/state.ts';
import type { SessionRef } from '../ports/store.ts';
import type { Tokenizer } from '../ports/tokenizer.ts';
import { readDocuments } from '../search/documents.ts';
import { type Excerpt, excerptOf } from '../search/excerpt.ts';
import { itemDocument } from '../search/item-document.ts';
import type { Document } from '../search/shelf.ts';
import type { SessionMemory } from '../session/memory.ts';
import {
  type Recall,
  type Recalled,
  renderFile,
  renderRecall,
  SOURCES,
  type StoredRecall,
  toReferences,
} from './recall.ts';

/** A session or a project that a block quotes. */
interface Holder {
  readonly ref: SessionRef;
  readonly state: SessionState;
  readonly items: ItemLog;
  readonly records: Records;
}

interface RecallSources extends Holder {
  readonly memory: SessionMemory;
  readonly tokenizer: Tokenizer;
  peer(key: string | undefined): Promise<Holder | undefined>;
}

async function resolve(
  tx: RecallSources,
  { cites, project }: Omit<StoredRecall, 'tokens'>,
): Promise<Recalled[]> {
  const references = toReferences(cites);
  const found = new Map<string, { document: Document; key: string; item?: Item }>();
  for (const [source, { stream, inProject }] of SOURCES.entries()) {
    const seqs = references.flatMap((cite) => ('id' in cite || cite[0] !== source ? [] : cite[1]));
    if (seqs.length === 0) continue;
    const holder = inProject ? await tx.peer(project) : tx;
    if (!holder) throw damaged('project');
    const { key } = holder.ref;
    if (stream === 'item') {
      for (const item of await tx.items.getAll(seqs))
        found.set(`${source} ${item.seq}`, { document: itemDocument(item), key, item });
    } else {
      for (const document of await readDocuments(holder, stream, seqs))
        found.set(`${source} ${document.seq}`, {
          document,
          key: originOf(key, holder.state, stream, document.seq),
        });
    }
  }
  return references.map((cite) => {
    if ('id' in cite) return { excerpt: { ...cite, createdAt: new Date(cite.createdAt) } };
    const [source, seq, start, end] = cite;
    const { document, key, item } = found.get(`${source} ${seq}`) as NonNullable<
      ReturnType<typeof found.get>
    >;
    return { excerpt: excerptOf(document, start, end, key), item };
  });
}

async function render(
  tx: RecallSources,
  stored: Omit<StoredRecall, 'tokens'>,
): Promise<Omit<Recall, 'stored'>> {
  const hits = await resolve(tx, stored);
  const excerpts = hits.map(({ excerpt }) => excerpt);
  if (!stored.file) return { hits, text: renderRecall(excerpts, stored.brief) };
  const lines = [1, excerpts.at(-1)?.lines?.[1] ?? 1] as const;
  const excerpt = { ...(excerpts[0] as Excerpt), lines, text: excerpts.map(({ text }) => text).join('') };
  return { hits: [{ excerpt }], text: renderFile(excerpt) };
}

function remember(tx: RecallSources, recall: Recall): Recall {
  tx.memory.caches.recalls.set(JSON.stringify(recall.stored), recall, recall.text.length * 2);
  return recall;
}

export async function makeRecall(tx: RecallSources, draft: Omit<StoredRecall, 'tokens'>): Promise<Recall> {
  const rendered = await render(tx, draft);
  return remember(tx, { ...rendered, stored: { ...draft, tokens: tx.tokenizer.count(rendered.text) } });
}

export async function loadRecall(tx: RecallSources, stored: StoredRecall): Promise<Recall> {
  return (
    tx.memory.caches.recalls.get(JSON.stringify(stored)) ??
    remember(tx, { ...(await render(tx, stored)), stored })
  );
}
