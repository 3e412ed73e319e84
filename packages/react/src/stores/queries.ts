import type { RunInfo } from '@tierline/agent';
import type { Compaction, Recovery, Status } from '@tierline/core';
import type { Link, SessionKey } from '../sources/backend.ts';
import type { ChannelEvent } from './channel.ts';
import type { Hub } from './hub.ts';
import { refTo, SessionQuery, simpleQuery, touches } from './session-query.ts';

/** A writer that dies sends no event, so whatever is at work is looked at again. */
const LIVENESS_MS = 3000;

/** Anything may have changed. */
export const isBatchEnd = ({ type }: ChannelEvent): boolean => type === 'changed' || type === 'own';

class StatusQuery extends SessionQuery<Status> {
  protected receive(event: ChannelEvent): boolean {
    if (event.type !== 'status') return event.type === 'own';
    if (event.status) this.push(event.status);
    return !event.status;
  }

  protected readFrom({ session }: Link): Promise<Status> {
    return session.status();
  }
}

/** Reads again every few seconds while its value says that somebody is at work. */
abstract class WorkQuery<Value> extends SessionQuery<Value> {
  constructor(source: Hub, key: SessionKey) {
    super(source, key);
    this.every(LIVENESS_MS, () => {
      const { value } = this.state;
      if (value && this.isAtWork(value) && this.channel.state.state === 'live') void this.refresh();
    });
  }

  protected abstract isAtWork(value: NonNullable<Value>): boolean;
}

class RunQuery extends WorkQuery<RunInfo | undefined> {
  protected receive(event: ChannelEvent): boolean {
    return event.type === 'run' || (event.type === 'own' && touches(event, 'messages'));
  }

  protected readFrom({ runs }: Link): Promise<RunInfo | undefined> {
    return runs.get();
  }

  protected isAtWork({ status }: RunInfo): boolean {
    return status === 'running';
  }
}

class RecoveryQuery extends WorkQuery<Recovery> {
  protected receive = isBatchEnd;

  protected readFrom({ session }: Link): Promise<Recovery> {
    return session.recovery();
  }

  protected isAtWork({ status, inFlight }: Recovery): boolean {
    return status === 'in-use' && inFlight.length > 0;
  }
}

interface Compacting {
  readonly isCompacting: boolean;
  readonly progress: number | undefined;
  readonly current: Compaction | undefined;
}

class CompactingQuery extends WorkQuery<Compacting> {
  private progress: number | undefined;

  protected receive(event: ChannelEvent): boolean {
    if (event.type !== 'compaction') return touches(event, 'branch', 'compaction');
    const { value } = this.state;
    this.progress = event.phase === 'progress' ? event.fraction : undefined;
    if (!value || (event.phase !== 'started' && event.phase !== 'progress')) return true;
    this.push({ ...value, isCompacting: true, progress: this.progress });
    // Should this frame have come after the end, the next look at the liveness corrects it.
    return false;
  }

  protected async readFrom({ session }: Link): Promise<Compacting> {
    const { state, current } = await session.compactionStatus();
    const isCompacting = state === 'running' || state === 'queued';
    return { isCompacting, progress: isCompacting ? this.progress : undefined, current };
  }

  protected isAtWork({ isCompacting }: Compacting): boolean {
    return isCompacting;
  }
}

export const statusOf = refTo('status', StatusQuery);
export const runOf = refTo('run', RunQuery);
export const recoveryOf = refTo('recovery', RecoveryQuery);
export const compactingOf = refTo('compacting', CompactingQuery);

export const compactionsOf = simpleQuery('compactions', {
  read: ({ session }) => session.compactions(),
  // An erasure rewrites the summaries that quote the item.
  isOutdatedBy: (event) => event.type === 'erased' || touches(event, 'compaction'),
});

export const checkpointsOf = simpleQuery('checkpoints', {
  read: ({ session }) => session.checkpoints(),
  isOutdatedBy: (event) => event.type === 'erased' || touches(event, 'checkpoints'),
});

export const statsOf = simpleQuery('stats', {
  async read({ session }) {
    const [info, costs] = await Promise.all([session.info(), session.costs()]);
    return { info, costs };
  },
  isOutdatedBy: isBatchEnd,
});
