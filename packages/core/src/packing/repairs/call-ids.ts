import { hash } from '../../json/hash.ts';
import type { WireRules } from '../../ports/format.ts';

const PLAIN_ID = /^[\w-]+$/;
const KEPT_CHARS = 20;

export interface Assignment {
  readonly id: string;
  readonly wasTaken: boolean;
  readonly assigned: string;
}

/** Gives each call of one request an id that the provider accepts. */
export class CallIds {
  private readonly taken = new Set<string>();

  constructor(private readonly rules: WireRules) {}

  /** Of this round so far. */
  assignments: Assignment[] = [];

  startRound(): void {
    if (!this.rules.uniqueCallIds && this.taken.size > 0) this.taken.clear();
    this.assignments = [];
  }

  /** Takes the ids that a round had in an earlier request, if `assign` would give the same. */
  repeat(assignments: readonly Assignment[]): boolean {
    const { taken, rules } = this;
    if (!rules.uniqueCallIds) return true;
    if (assignments.some(({ id, wasTaken, assigned }) => taken.has(id) !== wasTaken || taken.has(assigned)))
      return false;
    for (const { assigned } of assignments) taken.add(assigned);
    return true;
  }

  /** A new id depends on the call's `place` in the log, so it stays the same from request to request. */
  assign(id: string, place: string): string {
    const { maxCallIdLength, plainCallIds, optionalCallIds } = this.rules;
    if (optionalCallIds) return id;
    const isAcceptable = id !== '' && id.length <= maxCallIdLength && (!plainCallIds || PLAIN_ID.test(id));
    const wasTaken = this.taken.has(id);
    let assigned = isAcceptable ? id : undefined;
    for (let attempt = 0; assigned === undefined || this.taken.has(assigned); attempt++) {
      const stem = id.slice(0, KEPT_CHARS).replace(/[^\w-]/g, '_') || 'call';
      assigned = `${stem}_${hash(`${place}/${attempt}/${id}`)}`.slice(-maxCallIdLength);
    }
    this.taken.add(assigned);
    this.assignments.push({ id, wasTaken, assigned });
    return assigned;
  }
}
