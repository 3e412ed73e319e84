import { artifactsOf, savedToolsOf } from '@tierline/agent';
import type { Project } from '@tierline/core';
import type { Found } from '@tierline/studio';
import type { Words } from './words.ts';

const MOST_ARTIFACTS = 100;
const MOST_ARTIFACT_BYTES = 250_000;

/** The latest version of each. */
export async function searchArtifacts(project: Project, words: Words, bounds: Set<string>): Promise<Found[]> {
  const all = artifactsOf(project);
  const { artifacts, cursor } = await all.list({ limit: MOST_ARTIFACTS });
  if (cursor) bounds.add(`Only the newest ${MOST_ARTIFACTS} artifacts of a project were searched.`);
  const found: Found[] = [];
  const seen = new Set<string>();
  for (const { id, name, files, isText, bytes, createdAt, provenance: from } of artifacts) {
    if (seen.has(name)) continue;
    seen.add(name);
    const isLarge = isText && bytes > MOST_ARTIFACT_BYTES;
    if (isLarge) bounds.add(`Artifacts over ${MOST_ARTIFACT_BYTES / 1000} kB were searched by name alone.`);
    const read = isText && !isLarge ? await all.read(id) : '';
    const content = typeof read === 'string' ? read : new TextDecoder().decode(read);
    const reasons = words.reasonsIn({ name, content });
    if (!reasons) continue;
    found.push({
      ...{ kind: 'artifact', id, title: name, reasons, project: project.id },
      text: words.passageOf(content) ?? files.join(', '),
      createdAt: createdAt.toISOString(),
      session: from && { id: from.sessionId, agent: from.agent, name: from.sessionId },
    });
  }
  return found;
}

export async function searchTools(project: Project, words: Words): Promise<Found[]> {
  return (await savedToolsOf(project).list()).flatMap(({ name, description, code, createdAt }): Found[] => {
    const reasons = words.reasonsIn({ name, description, code });
    if (!reasons) return [];
    const text = words.passageOf(description) ?? words.passageOf(code) ?? description;
    return [
      {
        kind: 'tool',
        id: name,
        title: name,
        text,
        reasons,
        project: project.id,
        createdAt: createdAt.toISOString(),
      },
    ];
  });
}
