import type { Agent, Artifacts } from '@tierline/agent';
import type { Project, Session, SessionOptions, Tierline } from '@tierline/core';
import { codedError } from '../errors.ts';
import { Hub } from '../stores/hub.ts';
import { type Link, nameOf, type ProjectArtifacts, type SessionEvent } from './backend.ts';
import { followLocal } from './local-events.ts';
import { localRuns } from './local-runs.ts';
import type { Source } from './source.ts';

const LIST_EVENTS = ['items', 'branch', 'erased', 'updated_elsewhere'] as const;

export interface LocalSourceOptions {
  readonly tierline: Tierline;
  /** Answers `useChat`. Without one, the hooks follow what your own loop does. */
  readonly agent?: Agent | undefined;
  /** Such as `artifactsOf` of `@tierline/agent`. Without it, there are no artifacts. */
  readonly artifacts?: ((project: Project) => Artifacts) | undefined;
  /** What a session is opened or created with. */
  readonly session?: SessionOptions | undefined;
}

/** `randomUUID` is missing from pages that are not served securely. */
const randomId = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join('');

function asIterable(artifacts: Artifacts): ProjectArtifacts {
  return {
    ...artifacts,
    async *list(options) {
      let cursor: string | undefined;
      do {
        const page = await artifacts.list({ ...options, cursor });
        yield* page.artifacts;
        ({ cursor } = page);
      } while (cursor !== undefined);
    },
  };
}

/** The sessions of an engine in this page. Make it once, outside rendering. It opens none until a hook is mounted. */
export function localSource(options: LocalSourceOptions): Source {
  if (typeof options?.tierline?.findSession !== 'function')
    throw codedError(
      'invalid_option',
      'localSource needs an engine.',
      'Pass { tierline: createTierline(…) }.',
    );
  const { tierline, agent, artifacts, session: defaults } = options;
  /** A run outlives the link that began it, as when the user looks at another session and comes back. */
  const followers = new Set<(name: string, event: SessionEvent) => void>();

  const scopeOf = (given: SessionOptions): Pick<SessionOptions, 'agent' | 'owner'> => ({
    agent: given.agent ?? defaults?.agent,
    owner: given.owner ?? defaults?.owner,
  });

  const linkTo = (session: Session): Link => {
    const [name, scope] = [nameOf(session), { owner: session.owner }];
    return {
      session,
      runs: localRuns(session, agent, (event) => {
        for (const follower of followers) follower(name, event);
      }),
      getPack: (packId) => tierline.pack(packId, scope),
      explain: (packId, itemId) => tierline.explain(packId, itemId, scope),
      diff: (before, after) => tierline.diff(before, after, scope),
      artifacts: (project) => artifacts && asIterable(artifacts(tierline.project(project, scope))),
      follow(tell, following) {
        const follower = (of: string, event: SessionEvent): unknown => of === name && tell(event);
        followers.add(follower);
        return followLocal({ tierline, agent, session }, tell, following).finally(() =>
          followers.delete(follower),
        );
      },
    };
  };

  return new Hub({
    isLocal: true,
    open: async (key) => linkTo(await tierline.session(key.id, { ...defaults, ...scopeOf(key) })),
    async find(key) {
      const session = await tierline.findSession(key.id, scopeOf(key));
      if (session) return session;
      throw codedError(
        'not_found',
        `There is no session ${JSON.stringify(key.id)}.`,
        'Give one from the list.',
      );
    },
    async create({ id = randomId(), name, ...given }) {
      const session = await tierline.session(id, { ...defaults, ...given, ...scopeOf(given) });
      if (name !== undefined) await session.rename(name);
      return session.info();
    },
    list: (given) => tierline.sessions({ ...given, owner: scopeOf(given).owner }),
    watchAll(listener) {
      const stops = LIST_EVENTS.map((event) => tierline.on(event, listener));
      return () => {
        for (const stop of stops) stop();
      };
    },
  });
}
