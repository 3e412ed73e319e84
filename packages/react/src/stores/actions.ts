import type { Artifact } from '@tierline/agent';
import { codedError } from '../errors.ts';
import type {
  ArtifactsState,
  Change,
  ChatState,
  CheckpointsState,
  CompactionState,
  ContextItemsState,
  RecoveryState,
  SessionName,
  SessionsState,
} from '../hooks/hook-types.ts';
import type { AnySession, BegunRun, Link, ProjectArtifacts, Runs } from '../sources/backend.ts';
import { artifactsIn } from './artifacts.ts';
import { channelOf } from './channel.ts';
import { itemsOf } from './items.ts';
import { RUN_CHANGES } from './ownership.ts';
import { callAsOwn, change, keyOf, linkOf, type Scope } from './scope.ts';
import { sendingOf } from './sending.ts';

/** The functions of a hook's result, but for those of its own store. */
type Actions<State> = Omit<
  { [Name in keyof State as State[Name] extends (...args: never[]) => unknown ? Name : never]: State[Name] },
  'reload' | 'loadMore'
>;

const COMPACTING: readonly Change[] = ['compaction', 'checkpoints', 'memories'];
const RESTORING: readonly Change[] = [...COMPACTING, 'branch', 'pins', 'settings'];

export function itemActions(scope: Scope): Actions<ContextItemsState> {
  const items = () => scope.key && scope.source.peek(itemsOf(scope.key));
  const pinner = (verb: 'pin' | 'unpin') => async (itemId: string) => {
    await change(scope, ['pins'], ({ session }) => session[verb](itemId));
    await items()?.reread(itemId);
  };
  return { loadOlder: async () => items()?.loadOlder(), pin: pinner('pin'), unpin: pinner('unpin') };
}

export function compactionActions(scope: Scope): Actions<CompactionState> {
  return {
    compact: (options) => change(scope, COMPACTING, ({ session }) => session.compact(options)),
    flashSave: (label) => change(scope, COMPACTING, ({ session }) => session.flashSave(label)),
  };
}

export function checkpointActions(scope: Scope): Actions<CheckpointsState> {
  return {
    create: (label) => change(scope, ['checkpoints'], ({ session }) => session.checkpoint(label)),
    restore: (id) => change(scope, RESTORING, ({ session }) => session.restore(id)),
    keep: (id, keep) => change(scope, ['checkpoints'], ({ session }) => session.keepCheckpoint(id, keep)),
    remove: (id) => change(scope, ['checkpoints'], ({ session }) => session.deleteCheckpoint(id)),
  };
}

export function chatActions(scope: Scope): Actions<ChatState> {
  const setGoing = async (call: (runs: Runs) => Promise<BegunRun>): Promise<void> => {
    const sending = scope.source.peek(sendingOf(keyOf(scope)));
    const begun = change(
      scope,
      RUN_CHANGES,
      ({ runs }) => call(runs),
      (run) => run,
    );
    await (sending?.during(begun) ?? begun);
  };
  return {
    async send(prompt, options) {
      const isCommand = typeof prompt === 'string' && /^\s*\/(compact|save-progress)(\s|$)/i.test(prompt);
      if (isCommand) return change(scope, COMPACTING, ({ session }) => session.command(prompt));
      await setGoing((runs) => runs.start(prompt, options));
      return undefined;
    },
    task: (prompt, options) => setGoing((runs) => runs.task(prompt, options)),
    regenerate: (options) => setGoing((runs) => runs.regenerate(options)),
    resume: (options) => setGoing((runs) => runs.resume(options)),
    approve: (id, options) => setGoing((runs) => runs.approve(id, options)),
    reject: (id, options) => setGoing((runs) => runs.reject(id, options)),
    cancel: async () => void (await change(scope, ['messages'], ({ runs }) => runs.cancel())),
  };
}

export function recoveryActions(scope: Scope): Actions<RecoveryState> {
  const isInterrupted = async (runs: Runs): Promise<boolean> => (await runs.get())?.status === 'interrupted';
  return {
    async resume(options) {
      const resume = async ({ session, runs }: Link) => {
        await session.resume(options);
        return (await isInterrupted(runs)) ? runs.resume() : undefined;
      };
      await change(scope, RUN_CHANGES, resume, (run) => run);
    },
    restore: () =>
      change(scope, [...RESTORING, 'messages'], async ({ session, runs }) => {
        const { checkpoint } = await session.recovery();
        if (!checkpoint)
          throw codedError('not_found', 'This session has no checkpoint.', 'Resume it instead.');
        if (await isInterrupted(runs)) await runs.cancel();
        return session.restore(checkpoint.id);
      }),
  };
}

export function artifactActions(scope: Scope): Actions<ArtifactsState> {
  const open = async (link: Link): Promise<ProjectArtifacts> => {
    const artifacts = await artifactsIn(link);
    if (artifacts) return artifacts;
    const fix = 'Put it in a project, and give localSource its artifacts option.';
    throw codedError('not_configured', 'This session has no artifacts.', fix);
  };
  const review =
    (verb: 'test' | 'apply' | 'reject' | 'undo') =>
    (id: string): Promise<Artifact> =>
      change(scope, [], async (link) => (await open(link))[verb](id));
  return {
    diff: async (id) => (await open(await linkOf(scope))).diff(id),
    test: review('test'),
    apply: review('apply'),
    reject: review('reject'),
    undo: review('undo'),
  };
}

export function sessionListActions({
  source,
  owner,
}: Pick<Scope, 'source' | 'owner'>): Actions<SessionsState> {
  const on = <Result>(
    { id, agent }: SessionName,
    changes: readonly Change[],
    call: (session: AnySession) => Promise<Result>,
  ): Promise<Result> => {
    const key = { id, agent, owner };
    return callAsOwn(source, key, { changes, call: async () => call(await source.backend.find(key)) });
  };
  return {
    async create(options) {
      const info = await source.backend.create({ ...options, owner });
      source.peek(channelOf({ id: info.id, agent: info.agent, owner }))?.revive();
      await source.refreshLists();
      return info;
    },
    rename: (named, name) => on(named, ['settings'], (session) => session.rename(name)),
    archive: (named, archived) => on(named, ['settings'], (session) => session.archive(archived)),
    remove: (named) =>
      on(named, [], async (session) => {
        await session.delete();
        source.peek(channelOf({ ...named, owner }))?.end();
      }),
    fork: (named) => on(named, [], async (session) => (await session.fork()).info()),
    newFromTask: (named) => on(named, [], async (session) => (await session.newFromTask()).info()),
  };
}
