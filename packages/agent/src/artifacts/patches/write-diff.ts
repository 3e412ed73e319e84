import { formatPatch, type StructuredPatchHunk, structuredPatch } from 'diff';
import type { Change } from '../artifact-record.ts';
import { isSame, textOf } from '../bytes.ts';
import type { WorkspaceFile } from '../ports.ts';

/** Finding the shortest diff takes quadratic time, so past this a file is shown as replaced whole. */
const SEARCH_MS = 1000;
const SEARCH_MS_PER_LATE_FILE = 5;

function replacement(before: string, after: string): StructuredPatchHunk {
  const side = (sign: string, text: string): [string[], number] => {
    const lines = text.split('\n').map((line) => sign + line);
    if (lines.at(-1) === sign) return [lines.slice(0, -1), lines.length - 1];
    return [[...lines, '\\ No newline at end of file'], lines.length];
  };
  const [[removed, oldLines], [added, newLines]] = [side('-', before), side('+', after)];
  return { oldStart: 1, oldLines, newStart: 1, newLines, lines: removed.concat(added) };
}

function hunksOf(before: string, after: string, timeout: number): StructuredPatchHunk[] {
  if (before === after) return [];
  const options = { context: 3, timeout };
  const found = before && after ? structuredPatch('', '', before, after, '', '', options) : undefined;
  return found?.hunks ?? [replacement(before, after)];
}

const gitMode = (file: WorkspaceFile | undefined): string =>
  (file?.mode ?? 0) & 0o100 ? '100755' : '100644';

/** In the form that `git apply` reads. */
export function writeDiff(changes: readonly Change<WorkspaceFile>[]): string {
  const deadline = Date.now() + SEARCH_MS;
  const sections = changes.map(({ path, before, after }) => {
    const [oldText, newText] = [before, after].map((file) => (file ? textOf(file.content) : ''));
    const isBinary = oldText === undefined || newText === undefined;
    const [oldMode, newMode] = [
      gitMode(before),
      gitMode(after && { ...after, mode: after.mode ?? before?.mode }),
    ];
    if (oldMode === newMode && isSame(before, after)) return '';
    return formatPatch({
      isGit: true,
      isBinary,
      isCreate: !before,
      isDelete: !after,
      oldFileName: before ? `a/${path}` : '/dev/null',
      newFileName: after ? `b/${path}` : '/dev/null',
      oldHeader: undefined,
      newHeader: undefined,
      ...(oldMode === newMode ? {} : { oldMode, newMode }),
      hunks: isBinary
        ? []
        : hunksOf(oldText, newText, Math.max(deadline - Date.now(), SEARCH_MS_PER_LATE_FILE)),
    });
  });
  return sections.join('');
}
