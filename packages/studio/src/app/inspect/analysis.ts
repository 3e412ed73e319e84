import type { Analysed } from '../../wire.ts';
import { callStudio } from '../api/studio.ts';
import { navigate } from '../shell/route.ts';
import { Cell } from '../ui/cell.ts';
import type { DropTarget } from '../ui/drop-overlay.tsx';

export type Transcript = File | 'sample';

export type Analysis =
  | { readonly state: 'running'; readonly of: Transcript; readonly startedAt: number; cancel(): void }
  | { readonly state: 'done'; readonly of: Transcript; readonly result: Analysed }
  | { readonly state: 'failed'; readonly of?: Transcript; readonly error: unknown };

// Not in a screen, since a file can be dropped on any, and its analysis goes on behind the others.
export const analysis = new Cell<Analysis | undefined>(undefined);
/** As typed. Empty for the default. */
export const budget = new Cell('');

export function forgetAnalysis(): void {
  const current = analysis.get();
  if (current?.state === 'running') current.cancel();
  analysis.set(undefined);
}

/** Takes the place of any analysis that is under way. */
export async function analyse(of: Transcript): Promise<void> {
  forgetAnalysis();
  const ending = new AbortController();
  analysis.set({ state: 'running', of, startedAt: Date.now(), cancel: () => ending.abort() });
  const { signal } = ending;
  const query = { budget: budget.get() || undefined };
  try {
    const result: Analysed = await (of === 'sample'
      ? callStudio('POST', '/sample', { signal })
      : callStudio('POST', '/transcripts', { query: { ...query, name: of.name }, body: of, signal }));
    if (!signal.aborted) analysis.set({ state: 'done', of, result });
  } catch (error) {
    if (!signal.aborted) analysis.set({ state: 'failed', of, error });
  }
}

function faultOf({ files, items }: DataTransfer): string | undefined {
  if (files.length !== 1) return `${files.length} files were dropped. Drop one transcript at a time.`;
  if (![...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) return undefined;
  return `${files[0]?.name} is a folder, and a transcript is one file. To add it to a project, drop it on the project's page.`;
}

export const transcriptDrop: DropTarget = {
  label: 'Drop a transcript to analyse it',
  onDrop(transfer) {
    const fault = faultOf(transfer);
    if (fault === undefined) void analyse(transfer.files[0] as File);
    else {
      forgetAnalysis();
      analysis.set({ state: 'failed', error: new Error(fault) });
    }
    navigate({ screen: 'transcript' });
  },
};
