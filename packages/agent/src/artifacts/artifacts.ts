import type { JournalWrite, Project } from '@tierline/core';
import * as z from 'zod';
import { check } from '../check.ts';
import { Applier } from './applier.ts';
import { applyOptions, artifactsOptions, listOptions, newFile, newPatch, projectPort } from './arguments.ts';
import { type ArtifactRecord, type Change, type Draft, toArtifact } from './artifact-record.ts';
import type { ApplyOptions, Artifact, Artifacts, ArtifactsOptions } from './artifact-types.ts';
import { blobWrites, loadChanges, readBlob, storeChanges } from './blobs.ts';
import { checkSize, encode, hashOf, textOf } from './bytes.ts';
import { missingOption, wrongStatus } from './errors.ts';
import { planChanges } from './patches/plan-changes.ts';
import { writeDiff } from './patches/write-diff.ts';
import { filePath } from './paths.ts';
import type { Workspace, WorkspaceFile } from './ports.ts';
import { Records } from './records.ts';

const SEARCH_FOLDER = '.tierline/artifacts';

type Made = { readonly content: Uint8Array; readonly changes: readonly Change<WorkspaceFile>[] };

/** A project's artifacts. `propose`, `test`, `apply` and `undo` need a workspace. */
export function artifactsOf(project: Project, options: ArtifactsOptions = {}): Artifacts {
  check(projectPort, project, 'project');
  check(artifactsOptions, options, 'options');
  const { workspace, gate } = options;
  const { journal } = project;
  const records = new Records(journal);

  const needWorkspace = (): Workspace => {
    if (workspace) return workspace;
    throw missingOption('workspace');
  };
  const applier = (): Applier => new Applier(project, records, needWorkspace());

  function find(id: string, options: ApplyOptions = {}): Promise<ArtifactRecord> {
    check(z.string(), id, 'id');
    check(applyOptions, options, 'options');
    return records.get(id);
  }

  /** Makes the latest version the project's file, and looks again in case another writer came between. */
  async function index(name: string): Promise<void> {
    const path = `${SEARCH_FOLDER}/${name}`;
    for (let indexed: string | undefined; ; ) {
      const latest = await records.latest(name);
      if (!latest || latest.id === indexed) return;
      const { skipped } = await project.addFiles([
        { path, content: await readBlob(journal, latest.content) },
      ]);
      if (skipped.length > 0) await project.removeFiles(path);
      indexed = latest.id;
    }
  }

  async function add(
    about: Pick<Draft, 'name' | 'kind' | 'isString' | 'provenance'>,
    key: string | undefined,
    make: () => Promise<Made>,
  ): Promise<Artifact> {
    let record = await records.withKey(key);
    if (!record) {
      if (workspace) await applier().recover();
      const { content, ...made } = await make();
      const { changes, blobs } = await storeChanges(made.changes);
      const own: JournalWrite[] = about.kind === 'patch' ? await blobWrites([content]) : [];
      const described = {
        content: await hashOf(content),
        bytes: content.length,
        isText: textOf(content) !== undefined,
      };
      record = await records.add({ ...about, ...described, changes }, [...blobs, ...own], key);
    }
    // Also for a repeat, since the first call may have died just before this.
    await index(record.name);
    return toArtifact(record);
  }

  return {
    async save(file) {
      check(newFile, file, 'file');
      const { provenance, key } = file;
      const name = filePath(file.name);
      const isString = typeof file.content === 'string';
      const content = typeof file.content === 'string' ? encode(file.content) : new Uint8Array(file.content);
      checkSize(name, content.length);
      return add({ name, kind: 'file', isString, provenance }, key, async () => ({
        content,
        changes: [{ path: name, before: await workspace?.read(name), after: { content } }],
      }));
    },
    async propose(patch) {
      check(newPatch, patch, 'proposal');
      const { provenance, key } = patch;
      return add({ name: filePath(patch.name), kind: 'patch', isString: true, provenance }, key, async () => {
        const changes = await planChanges(needWorkspace(), patch);
        return { content: encode(writeDiff(changes)), changes };
      });
    },
    get: async (id) => toArtifact(await find(id)),
    async read(id) {
      const { kind, changes, content, isString } = await find(id);
      // Not the stored diff, which an import could make differ from what is written.
      if (kind === 'patch') return writeDiff(await loadChanges(journal, changes));
      const bytes = await readBlob(journal, content);
      return isString ? new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes) : bytes;
    },
    async list(options = {}) {
      check(listOptions, options, 'options');
      return records.page(options);
    },
    async versions(name) {
      check(z.string(), name, 'name');
      return (await records.versions(filePath(name))).map(toArtifact);
    },
    async diff(id) {
      const { kind, status, changes: stored } = await find(id);
      const changes = await loadChanges(journal, stored);
      const [only] = changes;
      if (kind === 'patch' || status === 'applied' || !only || !workspace) return writeDiff(changes);
      return writeDiff([{ ...only, before: await workspace.read(only.path) }]);
    },
    async test(id, options = {}) {
      await find(id, options);
      if (!gate) throw missingOption('gate');
      return toArtifact(await applier().test(id, gate, options.signal));
    },
    async apply(id, options = {}) {
      await find(id, options);
      return toArtifact(await applier().apply(id, gate, options.signal));
    },
    async undo(id, options = {}) {
      await find(id, options);
      return toArtifact(await applier().undo(id, options.signal));
    },
    async reject(id) {
      const record = await find(id);
      if (workspace) await applier().recover(record);
      const rejected = await records.update(id, (now) => {
        if (now.status === 'applied' || now.pending) throw wrongStatus(now, 'rejected');
        return { status: 'rejected' };
      });
      return toArtifact(rejected);
    },
  };
}
