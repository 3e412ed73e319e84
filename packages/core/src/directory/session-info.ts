import { previewOf } from '../log/preview.ts';
import type { Transaction } from '../session/transaction.ts';

/** What a picker shows of a session. */
export interface SessionInfo {
  readonly id: string;
  readonly agent: string;
  readonly owner: string;
  readonly project: string | undefined;
  /** It was in another project before, whose files and memories its packs may quote. */
  readonly moved?: true;
  /** The id, until it is renamed. */
  readonly name: string;
  readonly goal: string | undefined;
  /** The session's `model`, or else that of its last request. */
  readonly model: string | undefined;
  /** The session's own, when it was given one. */
  readonly budget?: number;
  /** The session's own, in US dollars, when it was given one. */
  readonly spendingLimit?: number;
  /** The start of the latest user request, or else of the last item. */
  readonly preview: string;
  /** The size of the current branch, compacted or not. */
  readonly items: number;
  readonly tokens: number;
  readonly archived: boolean;
  readonly createdAt: Date;
  readonly updatedAt: Date;
}

export async function infoOf({ state, items, handle, project, row }: Transaction): Promise<SessionInfo> {
  const head = await items.get(state.head);
  return {
    id: handle.sessionId,
    agent: handle.agent,
    owner: handle.owner,
    project: project || undefined,
    ...(state.moved && { moved: true }),
    name: state.name ?? handle.sessionId,
    goal: state.goal,
    model: state.model ?? state.lastModel,
    ...(state.budget !== undefined && { budget: state.budget }),
    ...(state.spendingLimit !== undefined && { spendingLimit: state.spendingLimit }),
    preview: previewOf((await items.get(head?.latestRequest ?? 0)) ?? head),
    items: head?.depth ?? 0,
    tokens: head?.totalTokens ?? 0,
    archived: state.archived === true,
    createdAt: new Date(state.createdAt ?? row.updatedAt),
    updatedAt: new Date(row.updatedAt),
  };
}
