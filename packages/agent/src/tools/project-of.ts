import { type Project, type Session, type Tierline, TierlineError } from '@tierline/core';

type Source = { readonly tierline: Tierline; readonly session: Session };

export async function findProject({ tierline, session }: Source): Promise<Project | undefined> {
  const { project } = await session.info();
  return project === undefined ? undefined : tierline.project(project, { owner: session.owner });
}

/** Throws `invalid_option` for a session in no project. `what` is plural, such as `Artifacts`. */
export async function projectOf(source: Source, what: string): Promise<Project> {
  const project = await findProject(source);
  if (project) return project;
  throw new TierlineError('invalid_option', `${what} belong to a project, and this session is in none.`, {
    fix: 'Open the session with the project option.',
    facts: { path: 'project' },
  });
}
