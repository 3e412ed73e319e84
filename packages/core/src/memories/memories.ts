import { makeId, notFound, parseId } from '../log/ids.ts';
import { inherits } from '../log/lineage.ts';
import { checkOptions, invalidOption } from '../option-checks.ts';
import type { Run } from '../session/listing.ts';
import type { Transaction } from '../session/transaction.ts';
import {
  currentMemories,
  currentMemory,
  isVisibleTo,
  type MemoryRecord,
  memoryTerms,
  type Version,
  writeMemory,
} from './memory-record.ts';

/** A durable note. */
export interface Memory {
  /** Each revision has a new id, and the old ones go on naming the memory. */
  readonly id: string;
  readonly text: string;
  readonly scope: 'session' | 'project';
  readonly updatedAt: Date;
}

export interface Memories {
  /** From a session the default scope is `session`, and a project memory is seen by that session's agent only. */
  add(text: string, options?: { readonly scope?: 'session' | 'project' | undefined }): Promise<Memory>;
  /** Throws `not_found`, as does `remove`. */
  revise(id: string, text: string): Promise<Memory>;
  remove(id: string): Promise<void>;
  /** Oldest first, a session's own before its project's. */
  list(): Promise<Memory[]>;
}

/** Whose memories these are. */
export interface Keeper {
  readonly own: Run;
  /** For a session in a project. */
  project(): Promise<Run | undefined>;
  /** Undefined for a project itself, which sees every agent's. */
  readonly agent: string | undefined;
}

function toMemory({ ref, isProject }: Transaction, { seq, text, at }: Version): Memory {
  return {
    id: makeId(ref.key, 'memory', seq),
    text,
    scope: isProject ? 'project' : 'session',
    updatedAt: new Date(at),
  };
}

function write(tx: Transaction, text: string, { first, agent }: Omit<MemoryRecord, 'text' | 'at'>): Memory {
  return toMemory(tx, writeMemory(tx.records, { first, text, at: tx.now, agent }));
}

export function memoriesOf({ own, project, agent }: Keeper): Memories {
  const holders = async (): Promise<Run[]> => [own].concat((await project()) ?? []);

  const replace = async (id: string, text: string): Promise<Memory> => {
    const parsed = parseId(id, 'memory');
    for (const run of await holders()) {
      const replaced = await run(async (tx) => {
        const isHere =
          parsed && (parsed.key === tx.ref.key || inherits(tx.state, parsed.key, 'memory', parsed.seq));
        const old = isHere ? await currentMemory(tx.records, parsed.seq) : undefined;
        if (!old || !isVisibleTo(agent, old)) return undefined;
        tx.records.unindex('memory', old.seq, memoryTerms(old) ?? []);
        return write(tx, text, old);
      });
      if (replaced) return replaced;
    }
    throw notFound('memory', id, 'here');
  };

  const listIn = async (tx: Transaction): Promise<Memory[]> =>
    (await currentMemories(tx.records))
      .filter((version) => isVisibleTo(agent, version))
      .map((version) => toMemory(tx, version));

  return {
    async add(text, options = {}) {
      checkOptions('memory', { text });
      checkOptions('remember', options);
      const run = options.scope === 'project' && agent !== undefined ? await project() : own;
      if (!run)
        throw invalidOption(
          'scope',
          'is project, but this session is in none',
          'Open it with the project option.',
        );
      return run(async (tx) =>
        write(tx, text, { first: tx.records.count('memory') + 1, agent: tx.isProject ? agent : undefined }),
      );
    },
    async revise(id, text) {
      checkOptions('memory', { text });
      return replace(id, text);
    },
    async remove(id) {
      await replace(id, '');
    },
    list: async () => (await Promise.all((await holders()).map((run) => run(listIn)))).flat(),
  };
}
