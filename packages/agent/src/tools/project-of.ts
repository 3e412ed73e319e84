import { type Project, type Session, type Tierline, TierlineError } from '@tierline/core';

/** Throws `invalid_option` for a session in no project. `what` is plural, such as `Artifacts`. */
export async function projectOf(
  { tierline, session }: { readonly tierline: Tierline; readonly session: Session },
  what: string,
): Promise<Project> {
  const { project } = await session.info();
  if (project !== undefined) return tierline.project(project, { owner: session.owner });
  throw new TierlineError('invalid_option', `${what} belong to a project, and this session is in none.`, {
    fix: 'Open the session with the project option.',
    facts: { path: 'project' },
  });
}
