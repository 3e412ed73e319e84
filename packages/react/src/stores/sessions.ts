import type { SessionInfo, SessionListOptions } from '@tierline/core';
import type { Hub, StoreRef } from './hub.ts';
import { Query } from './query.ts';
import { join } from './store.ts';
import type { Page } from './values.ts';

const DEFAULT_PAGE = 20;
const LARGEST_PAGE = 1000;

class SessionsQuery extends Query<Page<SessionInfo>> {
  pages = 1;

  constructor(
    source: Hub,
    private readonly options: SessionListOptions,
    refreshMs: number | undefined,
  ) {
    super(source);
    const refresh = (): Promise<void> => this.refresh();
    const unwatch = source.backend.watchAll?.(refresh);
    this.onStop(join(source.listListeners, refresh));
    if (unwatch) this.onStop(unwatch);
    this.onWindow('focus', refresh);
    if (refreshMs) this.every(refreshMs, () => globalThis.document?.hidden || refresh());
  }

  protected async read(): Promise<Page<SessionInfo>> {
    const most = this.pages * (this.options.limit ?? DEFAULT_PAGE);
    const values: SessionInfo[] = [];
    let cursor: string | undefined;
    do {
      const limit = Math.min(most - values.length, LARGEST_PAGE);
      const page = await this.source.backend.list({ ...this.options, limit, cursor });
      values.push(...page.sessions);
      ({ cursor } = page);
    } while (cursor !== undefined && values.length < most);
    return { values, hasMore: cursor !== undefined };
  }
}

export const sessionsOf = (options: SessionListOptions, refreshMs?: number): StoreRef<SessionsQuery> => ({
  key: `sessions${JSON.stringify([options, refreshMs])}`,
  create: (source) => new SessionsQuery(source, options, refreshMs),
});
