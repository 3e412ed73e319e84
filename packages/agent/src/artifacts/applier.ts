import { type Project, TierlineError } from '@tierline/core';
import { messageOf } from '../failure.ts';
import type { ArtifactRecord, Change } from './artifact-record.ts';
import { loadChanges, storeChanges } from './blobs.ts';
import { hashOf, isSame } from './bytes.ts';
import { aborted, wrongStatus } from './errors.ts';
import { areWritten, INTENT_PATH, put, readIntent, resolveIntent, writeIntent } from './intent.ts';
import { capOutput } from './output.ts';
import { foldersAbove } from './paths.ts';
import type { Gate, GateResult, Workspace, WorkspaceFile } from './ports.ts';
import type { Records } from './records.ts';

type Changes = readonly Change<WorkspaceFile>[];
type MaybeFile = WorkspaceFile | undefined;
type Signal = AbortSignal | undefined;

const MAX_STORED_OUTPUT = 65_536;

/**
 * Moves artifacts into a workspace and out again. Under the workspace's lock it marks the record as pending, writes
 * the intent, writes the files, and then settles. After a crash, settling alone is enough.
 */
export class Applier {
  constructor(
    private readonly project: Project,
    private readonly records: Records,
    private readonly workspace: Workspace,
  ) {}

  apply(id: string, gate: Gate | undefined, signal: Signal): Promise<ArtifactRecord> {
    return this.withRecord(id, signal, async (record) => {
      if (record.status === 'applied') return record;
      if (record.status === 'rejected') throw wrongStatus(record, 'applied');
      if (gate) {
        const { test } = await this.runGate(record, gate, signal);
        if (!test?.ok) throw gateFailed(record, test);
      }
      // Compared after the gate as well, since a person may have edited a file meanwhile.
      const changes = await this.forward(record);
      const folders: string[] = [];
      for (const folder of foldersOf(changes)) {
        if (!(await this.workspace.list(folder))) folders.push(folder);
      }
      if (signal?.aborted) throw aborted(signal);
      const stored = await storeChanges(changes);
      const mark = (now: ArtifactRecord): Partial<ArtifactRecord> => {
        if (now.status === 'rejected') throw wrongStatus(now, 'applied');
        return { pending: 'applied', changes: stored.changes, folders };
      };
      return this.write(await this.records.update(id, mark, stored.blobs), changes);
    });
  }

  undo(id: string, signal: Signal): Promise<ArtifactRecord> {
    return this.withRecord(id, signal, async (record) => {
      if (record.status === 'undone') return record;
      if (record.status !== 'applied') throw wrongStatus(record, 'undone');
      const applied = await loadChanges(this.project.journal, record.changes);
      const changes = await this.onto(applied.map(reverse), `${record.id} was applied`);
      const { changes: kept } = await storeChanges(changes.map(reverse));
      return this.write(await this.records.update(id, () => ({ pending: 'undone', changes: kept })), changes);
    });
  }

  test(id: string, gate: Gate, signal: Signal): Promise<ArtifactRecord> {
    return this.withRecord(id, signal, (record) => this.runGate(record, gate, signal));
  }

  /** Clears up after a crash, so that what is read next is not half applied. It takes the lock only then. */
  async recover(record?: ArtifactRecord): Promise<void> {
    if (record?.pending) await this.withRecord(record.id, undefined, async (settled) => settled);
    else if (await this.workspace.read(INTENT_PATH)) await this.workspace.lock(() => this.settle());
  }

  /** The record's changes, from the files as they are now. Throws `conflict`. */
  private async forward(record: ArtifactRecord): Promise<Changes> {
    const changes = await loadChanges(this.project.journal, record.changes);
    const [only] = changes;
    if (record.kind === 'patch' || !only) return this.onto(changes, `${record.id} was proposed`);
    // A file may also replace itself, or an applied version of itself: neither loses anybody's work.
    const found = await this.workspace.read(only.path);
    const hash = found && (await hashOf(found.content));
    const versions = found ? await this.records.versions(record.name) : [];
    const isOurs = versions.some(
      ({ id, status, content }) => content === hash && (id === record.id || status === 'applied'),
    );
    return this.onto([isOurs ? { ...only, before: found } : only], `${record.id} was saved`);
  }

  private async onto(changes: Changes, since: string): Promise<Changes> {
    const current: Change<WorkspaceFile>[] = [];
    for (const { path, before, after } of changes) {
      const found = await this.unchanged(path, before, since);
      const mode = found ? nextMode(found, before, after) : after?.mode;
      current.push({ path, before: found, after: after && { content: after.content, mode } });
    }
    return current;
  }

  /** The file as it is now. Throws `conflict` unless it has the bytes of `before`. */
  private async unchanged(path: string, before: MaybeFile, since: string): Promise<MaybeFile> {
    const found = await this.workspace.read(path);
    if (isSame(found, before)) return found;
    const what = !found ? 'has been removed' : before ? 'has changed' : 'has appeared';
    throw new TierlineError('conflict', `${path} ${what} since ${since}, so nothing was written.`, {
      fix: 'Read the file as it is now, and propose the change again.',
      facts: { path },
    });
  }

  private async runGate(record: ArtifactRecord, gate: Gate, signal: Signal): Promise<ArtifactRecord> {
    const { workspace } = this;
    const pending = record.status === 'applied' ? [] : await this.forward(record);
    const changes = pending.map(({ path, after }) => ({ path, file: after }));
    const run = async (): Promise<GateResult> => {
      const { ok, output, exitCode, timedOut } = await gate.run({ workspace, changes, signal });
      return {
        ok: ok === true,
        output: capOutput(String(output ?? ''), MAX_STORED_OUTPUT),
        exitCode,
        timedOut,
      };
    };
    const result = await run().catch((cause: unknown) => {
      if (signal?.aborted) throw aborted(signal);
      if (TierlineError.is(cause)) throw cause;
      throw new TierlineError(
        'gate_failed',
        `The gate could not run, so nothing was written: ${messageOf(cause)}.`,
        {
          fix: 'Check how the gate is set up.',
          facts: { id: record.id },
          cause,
        },
      );
    });
    if (signal?.aborted) throw aborted(signal);
    const test = { ...result, at: Date.now() };
    return this.records.update(record.id, () => ({ test }));
  }

  private async write(
    { id, pending, folders: created }: ArtifactRecord,
    changes: Changes,
  ): Promise<ArtifactRecord> {
    const { workspace, project } = this;
    const artifact = { owner: project.owner, project: project.id, id };
    // A forged record may name any folder.
    const recorded = new Set(created);
    const folders = foldersOf(changes).filter((folder) => recorded.has(folder));
    try {
      await writeIntent(workspace, { artifact, folders }, changes);
      for (const { path, before, after } of changes) {
        // Once more, since the store and the files before this one may have taken long.
        await this.unchanged(path, before, 'it was last compared');
        await put(workspace, path, after);
      }
      // With no changes left to roll back, it stands even if somebody edits a file before it is recorded.
      await writeIntent(workspace, { artifact, folders }, []);
    } catch (cause) {
      await this.settle();
      const record = await this.reconcile(id);
      if (record.status === pending) return record;
      if (TierlineError.is(cause)) throw cause;
      throw new TierlineError(
        'patch_failed',
        `A file could not be written, so all were put back: ${messageOf(cause)}.`,
        {
          fix: "Check the workspace's permissions and free space, and try again.",
          facts: { id },
          cause,
        },
      );
    }
    await this.settle();
    return this.records.get(id);
  }

  private async withRecord(
    id: string,
    signal: Signal,
    work: (record: ArtifactRecord) => Promise<ArtifactRecord>,
  ): Promise<ArtifactRecord> {
    if (signal?.aborted) throw aborted(signal);
    return this.workspace.lock(async () => {
      await this.settle();
      return work(await this.reconcile(id));
    }, signal);
  }

  /** Finishes or rolls back a write that was cut short, whichever project began it. */
  private async settle(): Promise<void> {
    const intent = await readIntent(this.workspace);
    if (!intent) return;
    const { owner, project, id } = intent.artifact;
    const isOurs = owner === this.project.owner && project === this.project.id;
    await resolveIntent(this.workspace, intent);
    if (isOurs) {
      await this.reconcile(id, intent.changes.length === 0).catch((error: unknown) => {
        if (!TierlineError.is(error, 'not_found')) throw error;
      });
    }
    await this.workspace.remove(INTENT_PATH);
  }

  /** Gives a pending record the status that the files show. */
  private async reconcile(id: string, isKnownDone = false): Promise<ArtifactRecord> {
    const record = await this.records.get(id);
    const { pending, changes } = record;
    if (!pending) return record;
    const wanted = changes.map(({ path, before, after }) => ({
      path,
      after: pending === 'applied' ? after : before,
    }));
    const isDone = isKnownDone || !(await areWritten(this.workspace, wanted)).includes(false);
    return this.records.update(id, ({ status }) => ({
      status: isDone ? pending : status,
      pending: undefined,
    }));
  }
}

const foldersOf = (changes: Changes): string[] => [
  ...new Set(changes.flatMap(({ path }) => foldersAbove(path))),
];

/** Only the executable bits change, since a diff shows no others. */
function nextMode(found: WorkspaceFile, before: MaybeFile, after: MaybeFile): number | undefined {
  if (after?.mode === undefined || (after.mode & 0o100) === ((before?.mode ?? 0) & 0o100)) return found.mode;
  return ((found.mode ?? after.mode) & ~0o111) | (after.mode & 0o111);
}

const reverse = <File>({ path, before, after }: Change<File>): Change<File> => ({
  path,
  before: after,
  after: before,
});

function gateFailed({ id }: ArtifactRecord, test: ArtifactRecord['test']): TierlineError {
  const { output, exitCode, timedOut } = test ?? {};
  const how = timedOut
    ? 'ran out of time'
    : `failed${exitCode === undefined ? '' : ` with exit code ${exitCode}`}`;
  return new TierlineError('gate_failed', `The tests ${how}, so ${id} was not applied.`, {
    fix: 'Propose a corrected patch against the unchanged files.',
    facts: { id, output, exitCode, timedOut },
  });
}
