import { startChild } from '../child.ts';
import { applyEffect, type Effect, type Ledger, MAIN } from './ledger.ts';
import type { KillPlan, Report } from './plan.ts';

/** What the child had said when it died. */
export interface Death {
  readonly acknowledged: Ledger;
  readonly acknowledgedItems: number;
  /** A call that had been made and had not returned. */
  readonly pending: Effect | undefined;
  /** Whether it was the last to write to the main session. Undefined if that depends on the pending call. */
  readonly wasWriter: boolean | undefined;
  readonly wasInTarget: boolean;
  readonly wasSummarizing: boolean;
  readonly hadBegunMigration: boolean;
}

/** A timer is too coarse for a transaction of under a millisecond. */
function pause(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

function after(death: Death, report: Report): Death {
  const { acknowledged, acknowledgedItems, pending, wasWriter } = death;
  switch (report.kind) {
    case 'intent':
      return { ...death, pending: report.effect, wasWriter: wasWriter || undefined };
    case 'acknowledged': {
      if (!pending) throw new Error('The child acknowledged a call that it had not made.');
      const isAdd = pending.kind === 'add';
      return {
        ...death,
        acknowledged: applyEffect(acknowledged, pending),
        acknowledgedItems: acknowledgedItems + (isAdd ? pending.digests.length : 0),
        pending: undefined,
        wasWriter: (isAdd && pending.session === MAIN) || wasWriter,
      };
    }
    case 'target':
      return { ...death, wasInTarget: report.isRunning };
    case 'summarizer':
      return { ...death, wasSummarizing: report.isRunning };
    case 'migrating':
      return { ...death, hadBegunMigration: true };
    case 'kill me':
      return death;
  }
}

/** Starts a child on a file that holds `ledger`, and follows it until SIGKILL has ended it. */
export async function runUntilKilled(victim: string, plan: KillPlan, ledger: Ledger): Promise<Death> {
  const child = startChild<Report>(victim, plan);
  let death: Death = {
    acknowledged: ledger,
    acknowledgedItems: 0,
    pending: undefined,
    wasWriter: false,
    wasInTarget: false,
    wasSummarizing: false,
    hadBegunMigration: false,
  };
  try {
    for await (const report of child.reports) {
      death = after(death, report);
      if (report.kind !== 'kill me') continue;
      pause(report.inMs);
      child.process.kill('SIGKILL');
    }
  } catch (error) {
    child.process.kill('SIGKILL');
    throw error;
  }
  const [code, signal] = await child.ended;
  if (signal !== 'SIGKILL')
    throw new Error(`The child ended by itself, with ${signal ?? code}: ${JSON.stringify(plan)}`);
  return death;
}
