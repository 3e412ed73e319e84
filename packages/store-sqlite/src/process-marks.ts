import { existsSync, readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import type { ProcessMarks } from '@tierline/store-sql';

interface Status {
  readonly isZombie: boolean;
  /** In clock ticks since boot. It tells a process from a later one with the same id. */
  readonly startedAt: string;
}

function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The same for two processes only if ids and start times mean the same to both. */
function ownScope(): string | undefined {
  // macOS has one set of process ids for the whole machine.
  if (process.platform === 'darwin') return `darwin,${encodeURIComponent(hostname())}`;
  if (process.platform !== 'linux') return undefined;
  return orNothing(() => {
    // Several ids are listed when /proc belongs to an outer namespace, and so describes other processes.
    if (!readFileSync('/proc/self/status', 'utf8').includes(`\nNSpid:\t${process.pid}\n`)) return undefined;
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
    const clock = existsSync('/proc/self/ns/time') ? readlinkSync('/proc/self/ns/time') : '';
    return [boot, readlinkSync('/proc/self/ns/pid'), clock].join();
  });
}

function statusOf(pid: number): Status | undefined {
  const stat = orNothing(() => readFileSync(`/proc/${pid}/stat`, 'utf8')) ?? '';
  // The fields follow the program's name, which may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const startedAt = fields[19];
  return startedAt ? { isZombie: fields[0] === 'Z' || fields[0] === 'X', startedAt } : undefined;
}

/** /proc can hide other users' processes. Signal 0 sends nothing, and is not fooled by that. */
function isUnused(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** A mark is a scope, a process id and, where it is known, a start time, with spaces between. */
export const processMarks: ProcessMarks = {
  own(): string | undefined {
    const scope = ownScope();
    return scope && [scope, process.pid, statusOf(process.pid)?.startedAt ?? ''].join(' ');
  },

  hasEnded(mark: string): boolean {
    const [, scope, id, startedAt] = /^(\S+) ([1-9]\d*) (\d*)$/.exec(mark) ?? [];
    if (scope === undefined || scope !== ownScope()) return false;
    const status = statusOf(Number(id));
    if (!status) return isUnused(Number(id));
    return status.isZombie || (startedAt !== '' && status.startedAt !== startedAt);
  },
};
