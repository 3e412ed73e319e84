import { setImmediate } from 'node:timers/promises';
import type { FoundItem, Hit, SessionInfo, Store, Tierline } from '@tierline/core';
import type { Found, SearchResults } from '@tierline/studio';
import { listProjects } from '../projects.ts';
import { searchArtifacts, searchTools } from './search-work.ts';
import { Words } from './words.ts';

/** As many as the engine's search of a project covers. */
const RECENT_SESSIONS = 200;
const OLDER_SESSIONS = 30;
const MOST_PROJECTS = 50;
const HITS_A_PLACE = 40;
const HITS_A_KIND = 100;

interface Means {
  readonly tierline: Tierline;
  readonly store: Store;
  readonly owner: string | undefined;
}

function titleOf({ kind, path, name, role, seq }: FoundItem): string {
  if (kind === 'message') return `#${seq} ${name ?? role}`;
  return path ?? (kind === 'memory' ? 'Memory' : 'Summary');
}

class Search {
  readonly #words: Words;
  readonly #bounds = new Set<string>();
  /** Keyed, since a project's search and one of its sessions' can find the same. */
  readonly #found = new Map<string, { readonly hit: Found; readonly rank: number }>();

  constructor(
    private readonly means: Means,
    private readonly query: string,
    private readonly signal: AbortSignal,
  ) {
    this.#words = new Words(query);
  }

  async run(): Promise<SearchResults> {
    if (this.#words.isEmpty) return { hits: [], bounds: [] };
    const { tierline, owner } = this.means;
    const { sessions: recent, cursor } = await tierline.sessions({
      owner,
      archived: 'all',
      limit: RECENT_SESSIONS,
    });
    const older = cursor === undefined ? [] : await this.#olderSessions(cursor);
    const projects = await this.#projects(recent);
    for (const id of projects) await this.#step(() => this.#searchProject(id));
    for (const info of [...recent, ...older]) {
      this.#matchSession(info);
      if (older.includes(info) || !projects.includes(info.project ?? ''))
        await this.#step(() => this.#searchSession(info));
    }
    const hits = await this.#named(this.#best());
    return { hits, bounds: [...this.#bounds] };
  }

  /** SQLite answers at once, so without the pause no other request would be heard. */
  async #step(work: () => Promise<void>): Promise<void> {
    await setImmediate();
    if (!this.signal.aborted) await work();
  }

  async #olderSessions(cursor: string): Promise<readonly SessionInfo[]> {
    const { tierline, owner } = this.means;
    const page = await tierline.sessions({
      owner,
      archived: 'all',
      limit: OLDER_SESSIONS,
      query: this.query,
      cursor,
    });
    const most = page.cursor === undefined ? '' : `, and only the latest ${OLDER_SESSIONS} of those`;
    this.#bounds.add(
      `Beyond the latest ${RECENT_SESSIONS} sessions, only those that hold every word were searched${most}.`,
    );
    return page.sessions;
  }

  /** Those in recent use first. */
  async #projects(recent: readonly SessionInfo[]): Promise<string[]> {
    const { projects } = await listProjects(this.means.store, this.means.owner ?? '');
    const ids = [
      ...new Set([...recent.flatMap(({ project }) => project ?? []), ...projects.map(({ id }) => id)]),
    ];
    if (ids.length > MOST_PROJECTS)
      this.#bounds.add(`Only ${MOST_PROJECTS} of ${ids.length} projects were searched.`);
    return ids.slice(0, MOST_PROJECTS);
  }

  #matchSession({ id, agent, name, goal, preview, project, updatedAt }: SessionInfo): void {
    const reasons = this.#words.reasonsIn({ name, goal, id: id === name ? '' : id });
    if (!reasons) return;
    const about = { id, reasons, project, session: { id, agent, name }, createdAt: updatedAt.toISOString() };
    this.#add({ ...about, kind: 'session', title: name, text: goal ?? preview });
  }

  async #searchSession({ id, agent, project }: SessionInfo): Promise<void> {
    const session = await this.means.tierline.findSession(id, { agent, owner: this.means.owner });
    await this.#addHits(
      (await session?.search(this.query, { limit: HITS_A_PLACE, agents: 'all' })) ?? [],
      project,
    );
  }

  async #searchProject(id: string): Promise<void> {
    const project = this.means.tierline.project(id, { owner: this.means.owner });
    await this.#addHits(await project.search(this.query, { limit: HITS_A_PLACE, agents: 'all' }), id);
    for (const hit of await searchArtifacts(project, this.#words, this.#bounds)) this.#add(hit);
    for (const hit of await searchTools(project, this.#words)) this.#add(hit);
  }

  async #addHits(hits: readonly Hit[], project: string | undefined): Promise<void> {
    if (hits.length >= HITS_A_PLACE)
      this.#bounds.add(`A project or a session gives only its best ${HITS_A_PLACE} passages.`);
    for (const { item, reasons, score } of hits) {
      const { kind, id, text, lines, sessionId, createdAt } = item;
      // A hit does not name its session's agent, but its id starts with that session's key.
      const row =
        sessionId === undefined
          ? undefined
          : await this.means.store.getSession({ key: id.split('.')[0] ?? '' });
      const session = row ? { id: row.name, agent: row.agent, name: row.name } : undefined;
      const about = { kind, id, text, lines, reasons, project, session };
      this.#add({ ...about, title: titleOf(item), createdAt: createdAt.toISOString() }, score);
    }
  }

  /** Scores compare only the hits of one search, so the number of words that a hit holds comes first. */
  #add(hit: Found, score = 0): void {
    const rank = this.#words.in(`${hit.title} ${hit.text}`).length + score / 2;
    this.#found.set(JSON.stringify([hit.kind, hit.project, hit.session?.agent, hit.id, hit.text]), {
      hit,
      rank,
    });
  }

  #best(): Found[] {
    const counts = new Map<Found['kind'], number>();
    const ranked = [...this.#found.values()]
      .sort((one, other) => other.rank - one.rank)
      .map(({ hit }) => hit);
    return ranked.filter(({ kind }) => {
      const count = (counts.get(kind) ?? 0) + 1;
      counts.set(kind, count);
      if (count > HITS_A_KIND) this.#bounds.add(`Only the best ${HITS_A_KIND} hits of a kind are shown.`);
      return count <= HITS_A_KIND;
    });
  }

  /** An artifact may outlive its session, and then has none. */
  async #named(hits: readonly Found[]): Promise<Found[]> {
    const { tierline, owner } = this.means;
    const named: Found[] = [];
    for (const hit of hits) {
      const session =
        hit.session && (await tierline.findSession(hit.session.id, { agent: hit.session.agent, owner }));
      const info = await session?.info();
      named.push({ ...hit, session: info && { id: info.id, agent: info.agent, name: info.name } });
    }
    return named;
  }
}

/** Sessions, messages, files, memories, artifacts and saved tools. It changes nothing. */
export function searchAll(means: Means, query: string, signal: AbortSignal): Promise<SearchResults> {
  return new Search(means, query, signal).run();
}
