import { findProject } from '../tools/project-of.ts';
import type { BulkBatch, BulkOptions } from './bulk-types.ts';
import type { Entry } from './prompts.ts';
import { rangeOf, startOf } from './text.ts';

/** With its heading, a page is within the limit of a memory. */
const PAGE_CHARS = 32_000;
/** These would make a file count as binary. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|\p{Cs}/gu;

export interface Details extends BulkBatch {
  readonly answer: string;
  readonly entries: readonly Entry[];
}

function* pagesOf(text: string): Generator<string> {
  for (let rest = text; rest !== ''; ) {
    const most = startOf(rest, PAGE_CHARS);
    const page = most === rest ? most : most.slice(0, most.lastIndexOf('\n') + 1) || most;
    yield page;
    rest = rest.slice(page.length);
  }
}

/** Makes a batch searchable: as files of the session's project, or without one as the session's memories. */
export async function fileDetails(
  { tierline, session, id, keepRecords = true }: BulkOptions,
  { batch, first, last, answer, entries }: Details,
  { key, mayBeFiled }: { readonly key: string; readonly mayBeFiled: boolean },
): Promise<void> {
  const records = keepRecords ? entries.map(({ position, text }) => `Record ${position}: ${text}`) : [];
  const heading = `Bulk job ${id}, batch ${batch}, records ${rangeOf(first, last)}`;
  const pages = [...pagesOf([answer, ...records].join('\n\n'))].map((page, index) =>
    `${heading}${index > 0 ? `, page ${index + 1}` : ''}\n\n${page}`.replace(UNPRINTABLE, ' '),
  );
  const project = await findProject({ tierline, session });
  if (!project) {
    const known = new Set(mayBeFiled ? (await session.memories.list()).map(({ text }) => text) : []);
    for (const page of pages) if (!known.has(page)) await session.memories.add(page);
    return;
  }
  const folder = `.tierline/bulk/${id.replace(/[^\w-]+/g, '-').slice(0, 40)}-${key}`;
  const files = pages.map((content, index) => ({ path: `${folder}/${batch}-${index + 1}.txt`, content }));
  await project.addFiles(files);
}
