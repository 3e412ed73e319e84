import { afterAll, beforeAll, expect, it } from 'vitest';
import { manifests } from '../../../scripts/manifests.ts';
import { runExample, runReplay, runStudio } from './first-steps.ts';
import { INSTALL_MS, type Manager, Project } from './project.ts';

export const published = new Map<string, any>(manifests().map(({ actual }) => [String(actual.name), actual]));
export const umbrella = published.get('tierline');

const SDK = `@anthropic-ai/sdk@${umbrella.devDependencies['@anthropic-ai/sdk']}`;

/** One project for a block of tests, with these packages of Tierline's and the SDK that the README uses. */
export function useProject(manager: Manager, own: () => Record<string, string>): () => Project {
  let project: Project;
  beforeAll(() => {
    project = new Project(manager);
    return project.install(own(), [SDK]);
  }, INSTALL_MS);
  afterAll(() => project?.remove());
  return () => project;
}

/** After the example, whose database the Studio opens. */
export function itRunsTheCommand(project: () => Project): void {
  it('runs tierline replay', () => runReplay(project()));
  it("serves the example's session in the Studio", () => runStudio(project()));
}

export function itRunsTheUmbrella(project: () => Project): void {
  it('gets no optional peer that it did not ask for', () => {
    const installed = project().installed();
    const peers = Object.keys(umbrella.peerDependencies);
    expect(peers.filter((name) => installed.has(name))).toEqual(['@anthropic-ai/sdk']);
  });
  it("runs the README's example in ESM and CommonJS, with types", () => runExample(project(), true));
  itRunsTheCommand(project);
}
