import type { Session, SessionLifecycle } from '../api.ts';
import { addCheckpoint } from '../checkpoints/add-checkpoint.ts';
import { flashSave } from '../checkpoints/flash-save.ts';
import { restore } from '../checkpoints/restore.ts';
import { deleteCheckpoint, getCheckpoint, keepCheckpoint, listCheckpoints } from '../checkpoints/timeline.ts';
import { infoOf } from '../directory/session-info.ts';
import { isPurgeLeftUndone, purge } from '../erasing/purge.ts';
import { TierlineError } from '../errors.ts';
import { fork } from '../forks/fork.ts';
import { newFromTask } from '../forks/new-from-task.ts';
import type { Birth } from '../forks/offspring.ts';
import { release, releaseUnread } from '../forks/release.ts';
import { checkOptions } from '../option-checks.ts';
import type { ForkOptions, SessionUpdate } from '../options.ts';
import { checkRecovery, resume } from '../recovery/recovery.ts';
import { SessionSync } from '../sync/session-sync.ts';
import { exportSession } from '../transfer/export.ts';
import type { Engine } from './engine.ts';
import { eraseItem } from './erase-item.ts';
import type { Handle } from './handle.ts';
import { reset } from './head.ts';
import type { Run } from './listing.ts';
import type { Work } from './runtime.ts';
import type { Transaction } from './transaction.ts';

/** The calls that concern a session as a whole. `open` gives the session for a handle. */
export function lifecycleOf(
  engine: Engine,
  handle: Handle,
  open: (handle: Handle) => Session,
): SessionLifecycle {
  const { runtime, outages, jobs } = engine;
  const { writer } = runtime;
  const run: Run = (work) => outages.run(handle, work);
  const rewind = <Result>(work: Work<Result>): Promise<Result> =>
    run(async (tx) => {
      jobs?.cancel(tx);
      const result = await work(tx);
      await writer.takeOver(tx);
      return result;
    });
  const beget = async (
    options: ForkOptions,
    create: (tx: Transaction, birth: Birth) => Promise<Handle>,
  ): Promise<Session> => {
    checkOptions('fork', options);
    const wanted = { ...options };
    return open({ ...(await run((tx) => create(tx, { ...wanted, key: runtime.newKey() }))) });
  };
  const update = async (changes: SessionUpdate): Promise<void> => {
    checkOptions('update', changes);
    const wanted = { ...changes };
    await run((tx) => {
      // Putting a session away is no use of it, and must not lengthen its retention.
      tx.isUpkeep = Object.entries(wanted).every(
        ([field, value]) => field === 'archived' || value === undefined,
      );
      return runtime.configure(tx, wanted);
    });
  };

  return {
    info: () => run(infoOf),
    update,
    async rename(name) {
      checkOptions('rename', { name });
      await update({ name });
    },
    archive: (archived = true) => update({ archived }),

    async checkpoint(label, options = {}) {
      checkOptions('label', { label });
      checkOptions('checkpoint', options);
      const keep = options.keep || undefined;
      return run((tx) => addCheckpoint(tx, { reason: 'manual', label, keep }));
    },
    checkpoints: () => run(listCheckpoints),
    getCheckpoint: (id) => run((tx) => getCheckpoint(tx, id)),
    deleteCheckpoint: (id) => run((tx) => deleteCheckpoint(tx, id)),
    async keepCheckpoint(id, keep = true) {
      checkOptions('checkpoint', { keep });
      return run((tx) => keepCheckpoint(tx, id, keep));
    },
    restore: (id) => rewind((tx) => restore(tx, id)),
    reset: () => rewind(reset),
    async flashSave(label) {
      checkOptions('label', { label });
      return run((tx) => flashSave(tx, engine, label));
    },

    fork: (options = {}) => beget(options, fork),
    newFromTask: (options = {}) => beget(options, (tx, birth) => newFromTask(tx, runtime, birth)),

    recovery: () => run((tx) => checkRecovery(tx, writer)),
    async resume(options = {}) {
      checkOptions('resume', options);
      const added = await run((tx) => resume(tx, writer, options));
      if (await run((tx) => isPurgeLeftUndone(tx, runtime)))
        await runtime.inLane(handle, () => purge(runtime, handle));
      return added;
    },
    close: () =>
      run(async (tx) => {
        tx.isUpkeep = true;
        if (tx.state.lease?.writer === writer.id) jobs?.cancel(tx);
        writer.leave(tx.state);
      }),

    export(options = {}) {
      checkOptions('export', options);
      return exportSession(runtime, run, options);
    },

    async sync(remote, options = {}) {
      checkOptions('remote', { remote });
      checkOptions('sync', options);
      return runtime.untilClosed(() => new SessionSync(engine, handle, remote, { ...options }).run());
    },

    erase: (id) =>
      runtime.inLane(handle, async () => {
        const erased = await eraseItem(engine, handle, id);
        await purge(runtime, handle);
        return erased;
      }),

    delete: () =>
      runtime.inLane(handle, async () => {
        outages.forget(handle);
        await runtime.transact(handle, release).catch(async (error: unknown) => {
          const { owner, key = '' } = handle;
          const isGone = TierlineError.is(error, 'store_damaged')
            ? await releaseUnread(runtime.store, { owner, key })
            : TierlineError.is(error, 'not_found');
          if (!isGone) throw error;
        });
        jobs?.abandon(handle.key ?? '');
        runtime.memories.take(handle.key ?? '');
      }),
  };
}
