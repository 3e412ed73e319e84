import { parsePatch, type StructuredPatch } from 'diff';
import { filePath } from '../paths.ts';
import { patchFailed } from './patch-failed.ts';
import { type Hunk, readHunk, startsDiff, startsFile } from './read-hunk.ts';

export interface FilePatch {
  /** Undefined for a file that is created. */
  readonly from: string | undefined;
  /** Undefined for a file that is deleted. */
  readonly to: string | undefined;
  readonly isCopy: boolean;
  readonly isExecutable: boolean | undefined;
  readonly hunks: Hunk[];
}

const FORM = 'Give a unified diff: "--- a/path", "+++ b/path", then hunks that begin with "@@".';
const GIT_HEADER = /^(?:old|new|deleted|rename|copy|similarity|dissimilarity|index|Binary|GIT) /;
const MAX_HEADER_LENGTH = 8192;

function parseHeader(lines: readonly string[]): StructuredPatch {
  if (lines.some((line) => line.length > MAX_HEADER_LENGTH)) {
    throw patchFailed({}, 'the header of a file is too long', FORM);
  }
  const [header] = parsePatch(lines.map((line) => line.replace(/\r$/, '')).join('\n'));
  if (header?.oldFileName && header.newFileName) return header;
  throw patchFailed({}, 'the header of a file names no path', FORM);
}

function toFilePatch(lines: readonly string[]): FilePatch {
  const header = parseHeader(lines);
  const named = (name: string | undefined): string | undefined => (name === '/dev/null' ? undefined : name);
  const oldName = header.isCreate ? undefined : named(header.oldFileName);
  const newName = header.isDelete ? undefined : named(header.newFileName);
  const hasPrefixes = (oldName?.startsWith('a/') ?? true) && (newName?.startsWith('b/') ?? true);
  const [from, to] = [oldName, newName].map((name) => name && filePath(hasPrefixes ? name.slice(2) : name));
  const path = to ?? from;
  if (!path) throw patchFailed({}, 'both sides of a file are /dev/null', FORM);
  if (header.isBinary || lines.some((line) => line.startsWith('GIT binary'))) {
    throw patchFailed({ path }, 'it is a binary patch', 'Save the file as an artifact instead.');
  }
  const { newMode, isRename, isCopy = false } = header;
  if (newMode !== undefined && !newMode.startsWith('100')) {
    throw patchFailed({ path }, `mode ${newMode} is a link or a submodule`, 'Patch plain files only.');
  }
  if (from && to && from !== to && !isRename && !isCopy) {
    throw patchFailed(
      { path },
      `its header names two files, ${from} and ${to}`,
      'Name the same path on both sides.',
    );
  }
  const isExecutable = newMode === undefined ? undefined : (Number.parseInt(newMode, 8) & 0o100) !== 0;
  return { from, to, isCopy, isExecutable, hunks: [] };
}

/** The `diff` library reads the headers. It refuses a miscounted hunk, so those are read here. */
export function readPatch(text: string): FilePatch[] {
  const lines = text.replace(/^\uFEFF/, '').split('\n');
  if (lines.length === 1 && text.includes('\r')) throw patchFailed({}, 'its lines end in CR alone', FORM);
  if (lines.at(-1) === '') lines.pop();
  const files: FilePatch[] = [];
  for (let at = 0; at < lines.length; ) {
    const line = lines[at] ?? '';
    const file = files.at(-1);
    const isGit = startsDiff(line) && line.startsWith('diff --git ');
    if (isGit || startsFile(lines, at)) {
      const first = at;
      if (isGit) for (at++; GIT_HEADER.test(lines[at] ?? ''); ) at++;
      if (startsFile(lines, at)) at += 2;
      files.push(toFilePatch(lines.slice(first, at)));
    } else if (line.startsWith('@@')) {
      if (!file) throw patchFailed({}, `the hunk at line ${at + 1} has no file header above it`, FORM);
      const [hunk, next] = readHunk(lines, at, { path: file.to ?? file.from, hunk: file.hunks.length + 1 });
      file.hunks.push(hunk);
      at = next;
    } else if (
      /^\+\+\+\s/.test(line) ||
      line.startsWith('Binary files ') ||
      (file?.hunks.length === 0 && /^\+/.test(line))
    ) {
      throw patchFailed({}, `line ${at + 1} belongs to no hunk of a text file`, FORM);
    } else {
      at++;
    }
  }
  if (files.length === 0) throw patchFailed({}, 'it names no file', FORM);
  return files;
}
