import type { Artifact } from '@tierline/agent';
import { type Link, nameOf, type ProjectArtifacts, type SessionKey } from '../sources/backend.ts';
import type { ChannelEvent } from './channel.ts';
import type { Hub, StoreRef } from './hub.ts';
import { SessionQuery, touches } from './session-query.ts';
import { NONE, type Page, take } from './values.ts';

const PAGE = 50;
const LARGEST_PAGE = 500;

export type ArtifactScope = 'session' | 'project';

export async function artifactsIn(link: Link): Promise<ProjectArtifacts | undefined> {
  const { project } = await link.session.info();
  return project === undefined ? undefined : link.artifacts(project);
}

class ArtifactsQuery extends SessionQuery<Page<Artifact>> {
  pages = 1;

  constructor(
    source: Hub,
    key: SessionKey,
    private readonly scope: ArtifactScope,
  ) {
    super(source, key);
    // Another session's artifacts, and a review in another tab's engine, bring no event here.
    this.onWindow('focus', () => this.refresh());
  }

  protected receive(event: ChannelEvent): boolean {
    return ['artifact', 'run', 'own'].includes(event.type) || touches(event, 'settings');
  }

  protected async readFrom(link: Link): Promise<Page<Artifact>> {
    const artifacts = await artifactsIn(link);
    if (!artifacts) return { values: NONE, hasMore: false };
    const most = this.pages * PAGE;
    const sessionId = this.scope === 'session' ? link.session.id : undefined;
    return take(artifacts.list({ sessionId, limit: Math.min(most + 1, LARGEST_PAGE) }), most);
  }
}

export const artifactsOf = (key: SessionKey, scope: ArtifactScope): StoreRef<ArtifactsQuery> => ({
  key: `artifacts ${scope}${nameOf(key)}`,
  create: (source) => new ArtifactsQuery(source, key, scope),
});
