import type { Project } from '@tierline/core';
import * as z from 'zod';
import { check } from '../check.ts';
import { artifactsOptions, listOptions, newFile, projectPort } from './arguments.ts';
import type { Artifacts, ArtifactsOptions } from './artifact-types.ts';
import { blobWrites, readBlob } from './blobs.ts';
import { checkSize, encode, hashOf, textOf } from './bytes.ts';
import { filePath } from './paths.ts';
import { type ArtifactRecord, Records, toArtifact } from './records.ts';

const SEARCH_FOLDER = '.tierline/artifacts';

export function artifactsOf(
  project: Project,
  options: ArtifactsOptions = {},
): Pick<Artifacts, 'save' | 'get' | 'read' | 'list' | 'versions'> {
  check(projectPort, project, 'project');
  check(artifactsOptions, options, 'options');
  const records = new Records(project.journal);
  const find = (id: string): Promise<ArtifactRecord> => {
    check(z.string(), id, 'id');
    return records.get(id);
  };
  const contentOf = (record: ArtifactRecord): Promise<Uint8Array> =>
    readBlob(project.journal, record.changes[0]?.after?.hash ?? '');

  return {
    async save(file) {
      check(newFile, file, 'file');
      const { content, provenance, key } = file;
      const name = filePath(file.name);
      const isString = typeof content === 'string';
      const bytes = isString ? encode(content) : new Uint8Array(content);
      checkSize(name, bytes.length);
      const changes = [{ path: name, after: { hash: await hashOf(bytes) } }];
      const isText = textOf(bytes) !== undefined;
      const draft = {
        name,
        kind: 'file',
        bytes: bytes.length,
        isText,
        isString,
        changes,
        provenance,
      } as const;
      const record = await records.add(draft, await blobWrites([bytes]), key);
      const latest = (await records.latest(name)) ?? record;
      await project.addFiles([{ path: `${SEARCH_FOLDER}/${name}`, content: await contentOf(latest) }]);
      return toArtifact(record);
    },
    get: async (id) => toArtifact(await find(id)),
    async read(id) {
      const record = await find(id);
      const bytes = await contentOf(record);
      return record.isString ? new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes) : bytes;
    },
    async list(options = {}) {
      check(listOptions, options, 'options');
      return records.page(options);
    },
    async versions(name) {
      check(z.string(), name, 'name');
      return (await records.versions(filePath(name))).map(toArtifact);
    },
  };
}
