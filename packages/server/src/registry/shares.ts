import { createHash } from 'node:crypto';
import type { KeyRange, Registry, RegistrySpace } from '@tierline/core';

export type SharedRole = 'viewer' | 'editor';

export interface Membership {
  readonly owner: string;
  readonly project: string;
  readonly user: string;
}

export interface Share extends Membership {
  readonly role: SharedRole;
}

/** `after` is the `next` of the page before. */
export interface Slice {
  readonly limit: number;
  readonly after?: string | undefined;
}

export interface SharePage {
  readonly shares: Share[];
  readonly next: string | undefined;
}

/** Keys are ASCII and short, and names are neither. */
export const digest = (name: string): string => createHash('sha256').update(name).digest('hex').slice(0, 40);
export const startingWith = (prefix: string): KeyRange => ({ from: prefix, below: `${prefix}z` });

const members = (owner: string): RegistrySpace => ({ owner, space: 'members' });
const invitations = (user: string): RegistrySpace => ({ owner: user, space: 'shared' });
const memberKey = ({ project, user }: Membership): string => digest(project) + digest(user);
const invitationKey = ({ owner, project }: Membership): string => digest(owner) + digest(project);

/** The owner's entry decides. The member's only points to it, so a failure between the two writes grants nothing. */
export class Shares {
  constructor(private readonly registry: Registry) {}

  async grant({ owner, project, user, role }: Share): Promise<void> {
    const share = { owner, project, user, role };
    const value = JSON.stringify(share);
    await this.registry.put(invitations(user), [{ key: invitationKey(share), value }]);
    await this.registry.put(members(owner), [{ key: memberKey(share), value }]);
  }

  async revoke(member: Membership): Promise<void> {
    await this.registry.put(members(member.owner), [{ key: memberKey(member), value: undefined }]);
    await this.registry.put(invitations(member.user), [{ key: invitationKey(member), value: undefined }]);
  }

  async roleOf(member: Membership): Promise<SharedRole | undefined> {
    const { shares } = await this.read(members(member.owner), memberKey(member), { limit: 1 });
    return shares[0]?.role;
  }

  async hasAny(owner: string, user: string): Promise<boolean> {
    return (await this.read(invitations(user), digest(owner), { limit: 1 })).shares.length > 0;
  }

  membersOf(owner: string, project: string, slice: Slice): Promise<SharePage> {
    return this.read(members(owner), digest(project), slice);
  }

  async sharedWith(user: string, slice: Slice): Promise<SharePage> {
    const page = await this.read(invitations(user), '', slice);
    const shares: Share[] = [];
    for (const share of page.shares) {
      const role = await this.roleOf(share);
      if (role) shares.push({ ...share, role });
    }
    return { ...page, shares };
  }

  private async read(space: RegistrySpace, prefix: string, { limit, after }: Slice): Promise<SharePage> {
    const range = { ...startingWith(prefix), ...(after && { from: `${prefix}${after}0` }) };
    const entries = await this.registry.list(space, { ...range, limit: limit + 1 });
    return {
      shares: entries.slice(0, limit).map(({ value }) => JSON.parse(value)),
      next: entries.length > limit ? entries[limit - 1]?.key.slice(prefix.length) : undefined,
    };
  }
}
