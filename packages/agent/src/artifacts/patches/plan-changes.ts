import type { Change } from '../artifact-record.ts';
import type { Edit, NewPatch } from '../artifact-types.ts';
import { checkSize, encode, isSame, MAX_FILES, textOf } from '../bytes.ts';
import { filePath, foldersAbove } from '../paths.ts';
import type { Workspace, WorkspaceFile } from '../ports.ts';
import { applyHunks } from './apply-hunks.ts';
import { Matcher } from './matcher.ts';
import { type Place, patchFailed } from './patch-failed.ts';
import { type FilePatch, readPatch } from './read-patch.ts';
import { replaceOnce } from './replace-once.ts';
import { inStyleOf } from './text-style.ts';

const MAX_PATCH_LENGTH = 2 * 1024 * 1024;
const MAX_TOUCHED_BYTES = 8 * 1024 * 1024;

function withExecutable(mode: number | undefined, isExecutable: boolean | undefined): number | undefined {
  if (isExecutable === undefined) return mode;
  if (mode === undefined) return isExecutable ? 0o755 : undefined;
  return isExecutable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
}

/** A NUL would hide a file's changes from the diff that is reviewed, and half a character has no bytes. */
function encodeText(text: string, place: Place): Uint8Array {
  if (!/[\0\p{Cs}]/u.test(text)) return encode(text);
  const cause = 'the file would not be text, since it would hold a NUL or half of a surrogate pair';
  throw patchFailed(place, cause, 'Write that character as an escape sequence.');
}

/** The workspace as a patch would leave it, in memory. */
class Plan {
  private readonly before = new Map<string, WorkspaceFile | undefined>();
  private readonly after = new Map<string, WorkspaceFile | undefined>();
  private readonly matcher = new Matcher();

  constructor(private readonly workspace: Workspace) {}

  async patch({ from, to, isCopy, isExecutable, hunks }: FilePatch): Promise<void> {
    const path = to ?? from ?? '';
    if (to !== undefined && to !== from && (await this.read(to))) {
      throw patchFailed({ path }, 'it creates a file that already exists');
    }
    const old = from === undefined ? undefined : await (isCopy ? this.original(from) : this.read(from));
    // `diff -N` and models write a new file without /dev/null.
    const onlyAdds =
      hunks.length > 0 &&
      hunks.every(({ start, lines }) => !start && lines.every(({ sign }) => sign === '+'));
    if (from !== undefined && !old && !(from === to && onlyAdds)) {
      throw patchFailed({ path: from }, 'there is no such file');
    }
    const content =
      hunks.length > 0
        ? encodeText(applyHunks(this.text(old, { path }), hunks, path, this.matcher), { path })
        : (old?.content ?? new Uint8Array());
    if (to === undefined && hunks.length > 0 && textOf(content)?.trim() !== '') {
      throw patchFailed({ path }, 'it deletes a file that has more lines than it shows');
    }
    if (from !== undefined && !isCopy) this.set(from, undefined);
    if (to !== undefined) this.set(to, { content, mode: withExecutable(old?.mode, isExecutable) });
  }

  async edit(edit: Edit, index: number): Promise<void> {
    const place = { path: filePath(edit.path), edit: index + 1 };
    const old = await this.read(place.path);
    if (!old && !('content' in edit)) throw patchFailed(place, 'there is no such file');
    if ('delete' in edit) return this.set(place.path, undefined);
    const source = this.text(old, place);
    const text =
      'content' in edit ? inStyleOf(source, edit.content) : replaceOnce(source, edit, place, this.matcher);
    this.set(place.path, { content: encodeText(text, place), mode: old?.mode });
  }

  changes(): Change<WorkspaceFile>[] {
    const all = Array.from(this.after, ([path, after]) => ({ path, before: this.before.get(path), after }));
    const changes = all.filter(({ before, after }) => !isSame(before, after) || before?.mode !== after?.mode);
    if (changes.length === 0) throw patchFailed({}, 'it changes nothing');
    // Some file systems take these for one name.
    const folded = changes.map(({ path }) => path.normalize('NFC').toLowerCase());
    const folders = new Set(folded.flatMap(foldersAbove));
    const clash = changes[folded.findIndex((path, at) => folders.has(path) || folded.indexOf(path) !== at)];
    if (!clash) return changes;
    const cause = 'another of its paths differs only in case, or needs this one as a folder';
    throw patchFailed({ path: clash.path }, cause, 'Use different names.');
  }

  private async read(path: string): Promise<WorkspaceFile | undefined> {
    if (!this.before.has(path)) {
      checkSize('The patch', this.before.size + 1, MAX_FILES, 'or more files');
      const file = await this.workspace.read(path);
      this.before.set(path, file);
      this.set(path, file);
    }
    return this.after.get(path);
  }

  /** Git copies a file as it was before the patch, even if the patch has changed it by then. */
  private async original(path: string): Promise<WorkspaceFile | undefined> {
    const current = await this.read(path);
    return this.before.get(path) ?? current;
  }

  private set(path: string, file: WorkspaceFile | undefined): void {
    this.after.set(path, file);
    const files = [...this.before.values(), ...this.after.values()];
    const bytes = files.reduce((sum, each) => sum + (each?.content.length ?? 0), 0);
    checkSize('What the patch touches, before and after,', bytes, MAX_TOUCHED_BYTES);
    this.matcher.spend(files.length);
  }

  private text(file: WorkspaceFile | undefined, place: Place): string {
    this.matcher.spend(file?.content.length ?? 0);
    const text = file ? textOf(file.content) : '';
    if (text !== undefined) return text;
    throw patchFailed(place, 'the file is not UTF-8 text', 'Save the whole file as an artifact instead.');
  }
}

/** What a patch comes to, for each file that it changes. It only reads. */
export async function planChanges(
  workspace: Workspace,
  { patch = '', edits = [] }: NewPatch,
): Promise<Change<WorkspaceFile>[]> {
  checkSize('The patch', patch.length, MAX_PATCH_LENGTH, 'characters');
  const plan = new Plan(workspace);
  for (const file of patch === '' ? [] : readPatch(patch)) await plan.patch(file);
  for (const [index, edit] of edits.entries()) await plan.edit(edit, index);
  return plan.changes();
}
