import { type Project, type Session, type Tierline, TierlineError } from '@tierline/core';
import { forbidden, notFound } from '../http/errors.ts';
import type { SharedRole, Shares } from '../registry/shares.ts';

const RANK = { viewer: 1, editor: 2, owner: 3 } as const;
const MOST_REMEMBERED = 10_000;

export type MemberRole = SharedRole | 'owner';

export interface SessionName {
  readonly id: string;
  /** Default: the user. */
  readonly owner?: string | undefined;
  readonly agent?: string | undefined;
}

export interface SessionGrant {
  readonly session: Session;
  /** The caller's, which may be above the one asked for. */
  readonly role: MemberRole;
}

export interface ProjectGrant {
  readonly project: Project;
  readonly role: MemberRole;
}

export function requireRole(role: MemberRole, needed: MemberRole, what = 'do this'): void {
  if (RANK[role] < RANK[needed]) throw forbidden(`A project's ${role} may not ${what}.`);
}

/** For the calls that show what was recalled into a request, which may come from a project that is not shared. */
export async function requireOwnProject({ session, role }: SessionGrant): Promise<void> {
  if (role === 'owner' || !(await session.info()).moved) return;
  throw forbidden(
    'This session was in another project before, so only its owner may see its requests.',
    'Go on with new-from-task.',
  );
}

const isGone = (error: unknown): boolean =>
  TierlineError.is(error, 'not_found') && error.facts.kind === 'session';

/**
 * What a user may reach, read afresh at each call. Throws `not_found` alike for what is missing and for what is not
 * shared with them, and `forbidden` when their role is too low. It creates nothing.
 */
export class Access {
  private readonly remembered = new Map<string, Session>();

  constructor(
    private readonly tierline: Tierline,
    private readonly shares: Shares,
  ) {}

  async session(
    user: string,
    { id, owner = user, agent }: SessionName,
    needed: MemberRole,
  ): Promise<SessionGrant> {
    // A stranger gets no further, so not even the time of the answer depends on what exists.
    const mayLook = owner === user || (await this.shares.hasAny(owner, user));
    const session = mayLook ? await this.tierline.findSession(id, { owner, agent }) : undefined;
    const role = session && (owner === user ? 'owner' : await this.roleIn(session, user));
    if (!session || !role) throw notFound('session', id);
    requireRole(role, needed);
    return { session, role };
  }

  /** Like `session`, but an owner's session is not looked up again until the engine finds it deleted. */
  async withSession<Result>(
    user: string,
    name: SessionName,
    needed: MemberRole,
    use: (grant: SessionGrant) => Promise<Result>,
  ): Promise<Result> {
    const { id, owner = user, agent = '' } = name;
    const key = JSON.stringify([owner, agent, id]);
    const known = owner === user && this.remembered.get(key);
    try {
      if (known) return await use({ session: known, role: 'owner' });
    } catch (error) {
      if (!isGone(error)) throw error;
      this.remembered.delete(key);
    }
    const grant = await this.session(user, name, needed);
    if (this.remembered.size >= MOST_REMEMBERED) this.remembered.clear();
    if (owner === user) this.remembered.set(key, grant.session);
    return use(grant);
  }

  /** For a lasting connection to another's session, whose share may end or which may leave the project. */
  async checkStill(user: string, session: Session): Promise<void> {
    if (!(await this.roleIn(session, user))) throw notFound('session', session.id);
  }

  async project(
    user: string,
    { id, owner = user }: Omit<SessionName, 'agent'>,
    needed: MemberRole,
    { creates = false }: { readonly creates?: boolean | undefined } = {},
  ): Promise<ProjectGrant> {
    const role = owner === user ? 'owner' : await this.shares.roleOf({ owner, project: id, user });
    if (role === 'owner' && creates) return { project: this.tierline.project(id, { owner }), role };
    const project = role && (await this.tierline.findProject(id, { owner }));
    if (!role || !project) throw notFound('project', id);
    requireRole(role, needed);
    return { project, role };
  }

  private async roleIn(session: Session, user: string): Promise<SharedRole | undefined> {
    const info = await session.info().catch((error: unknown) => {
      if (!isGone(error)) throw error;
    });
    const project = info?.project;
    return project === undefined ? undefined : this.shares.roleOf({ owner: session.owner, project, user });
  }
}
