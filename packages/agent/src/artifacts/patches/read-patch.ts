import { parsePatch, type StructuredPatch } from 'diff';
import { filePath } from '../paths.ts';
import { patchFailed } from './patch-failed.ts';
import { type Hunk, readHunk, startsFile } from './read-hunk.ts';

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
const NO_PATH = 'the header of a file names no path';
const GIT_DIFF = 'diff --git ';
const GIT_HEADER = /^(?:old|new|deleted|rename|copy|similarity|dissimilarity|index|Binary|GIT) /;
const MAX_HEADER_LENGTH = 8192;

function parseHeader(lines: readonly string[]): StructuredPatch {
  if (lines.some((line) => line.length > MAX_HEADER_LENGTH)) {
    throw patchFailed({}, 'the header of a file is too long', FORM);
  }
  try {
    const [header] = parsePatch(lines.join('\n'));
    if (header) return header;
  } catch {
    // It throws for a header that names one side only.
  }
  throw patchFailed({}, NO_PATH, FORM);
}

/** The path that a `diff --git` line names twice: with any prefixes of one letter, or with none. */
function repeatedName(line: string): string | undefined {
  const both = line.startsWith(GIT_DIFF) ? line.slice(GIT_DIFF.length) : '';
  const middle = (both.length - 1) / 2;
  if (both[middle] !== ' ') return undefined;
  const sides = [both.slice(0, middle), both.slice(middle + 1)];
  const [left, right] = sides[0] === sides[1] ? sides : sides.map((side) => side.replace(/^("?)\w\//, '$1'));
  if (left !== right) return undefined;
  return left?.startsWith('"') ? parseHeader([`--- ${left}`, `+++ ${left}`]).oldFileName : left;
}

/** The old path and the new one, without their prefixes. */
function pathsOf(header: StructuredPatch, firstLine: string): (string | undefined)[] {
  const repeated = repeatedName(firstLine);
  const [oldName, newName] = [header.oldFileName, header.newFileName].map((given, side) => {
    const name = given ?? repeated;
    if (!name) throw patchFailed({}, NO_PATH, FORM);
    return name === '/dev/null' || (side === 0 ? header.isCreate : header.isDelete) ? undefined : name;
  });
  const names = [oldName, newName];
  // The library trims the names on the other lines, and they do not tell a prefix from a folder.
  const agrees = (name: string | undefined): boolean =>
    name === undefined || [name, name.replace(/^\w\//, '')].some((each) => each.trim() === repeated?.trim());
  if (!header.isRename && !header.isCopy && names.every(agrees)) return names.map((name) => name && repeated);
  const hasPrefixes = (oldName?.startsWith('a/') ?? true) && (newName?.startsWith('b/') ?? true);
  return hasPrefixes ? names.map((name) => name?.slice(2)) : names;
}

function toFilePatch(written: readonly string[]): FilePatch {
  // A rename or a copy has lines of its own for the paths, on which there is never a prefix.
  const isMove = written.some((line) => /^(?:rename|copy) to /.test(line));
  const lines = written
    .filter((line) => !(isMove && /^[-+]/.test(line)))
    .map((line) => line.replace(/\r$/, ''));
  const header = parseHeader(lines);
  const [from, to] = pathsOf(header, lines[0] ?? '').map((name) =>
    name === undefined ? name : filePath(name),
  );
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
    const isGit = line.startsWith(GIT_DIFF);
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
