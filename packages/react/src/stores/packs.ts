import type { Pack, PackDiff } from '@tierline/core';
import type { Link, SessionKey } from '../sources/backend.ts';
import type { ChannelEvent } from './channel.ts';
import type { StoreRef } from './hub.ts';
import { isBatchEnd } from './queries.ts';
import type { Query } from './query.ts';
import { SessionQuery, simpleQuery } from './session-query.ts';

const isErasure = ({ type }: ChannelEvent): boolean => type === 'erased';

export const previewOf = simpleQuery('preview', {
  read: ({ session }) => session.pack(),
  isOutdatedBy: isBatchEnd,
});

export const packOf = (key: SessionKey, packId: string): StoreRef<Query<Pack>> =>
  simpleQuery(`pack ${packId}`, {
    read: (link) => link.getPack(packId),
    isOutdatedBy: isErasure,
  })(key);

export const packDiffOf = (key: SessionKey, before: string, after: string): StoreRef<Query<PackDiff>> =>
  simpleQuery(`diff ${before} ${after}`, {
    read: (link) => link.diff(before, after),
    isOutdatedBy: isErasure,
  })(key);

/** The preview for one text box. Its value is undefined while that is blank. */
class DraftQuery extends SessionQuery<Pack | undefined> {
  draft: string | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  type(draft: string | undefined, debounceMs: number): void {
    clearTimeout(this.timer);
    if (draft?.trim()) {
      this.timer = setTimeout(() => {
        this.draft = draft;
        void this.refresh();
      }, debounceMs);
    } else {
      this.draft = undefined;
      this.push(undefined);
    }
  }

  protected receive = isBatchEnd;

  protected async readFrom({ session }: Link): Promise<Pack | undefined> {
    return this.draft === undefined ? undefined : session.pack({ draft: this.draft });
  }
}

/** Each call names a new store, since each text box has its own draft. */
export const newDraftOf = (key: SessionKey): StoreRef<DraftQuery> => ({
  key: {},
  create: (source) => new DraftQuery(source, key),
});
