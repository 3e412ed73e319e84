import { TierlineError } from '../errors.ts';
import { callStore } from '../log/records.ts';
import type { SessionState } from '../log/state.ts';
import type { ForkOptions } from '../options.ts';
import type { Transaction } from '../session/transaction.ts';
import { addLink, type ForkRecord } from './family.ts';

/** With the suffix, this keeps a made-up id or name within its limit. */
const STEM_CODE_POINTS = 200;
const SUFFIX_CHARS = 8;
const SUFFIX = /(?<=.)-[0-9a-z]{8}$/;

export interface Birth extends ForkOptions {
  readonly key: string;
}

/** So that a picker tells it from the session that it came from. */
function derivedName(name: string | undefined, { ancestors }: SessionState): string | undefined {
  const stem =
    name &&
    Array.from(name.replace(/ \((?:fork|continued)\)$/, ''))
      .slice(0, STEM_CODE_POINTS)
      .join('');
  return stem && `${stem} (${ancestors?.at(-1)?.task ? 'continued' : 'fork'})`;
}

/** Creates a session beside this one, in the same commit as the link to it. */
export async function createOffspring(
  tx: Transaction,
  { key, id, name }: Birth,
  state: SessionState,
  needs: ForkRecord['needs'],
): Promise<Transaction> {
  const { agent, owner, sessionId } = tx.handle;
  const stem = Array.from(tx.state.ancestors ? sessionId.replace(SUFFIX, '') : sessionId)
    .slice(0, STEM_CODE_POINTS)
    .join('');
  const wanted = id ?? `${stem}-${key.slice(-SUFFIX_CHARS)}`;
  if (await callStore(() => tx.store.findSession({ owner, agent, name: wanted }))) {
    throw new TierlineError('conflict', `There is already a session ${JSON.stringify(wanted)}.`, {
      fix: 'Give another id, or leave it out.',
      facts: { id: wanted },
    });
  }
  addLink(tx, { key, needs });
  tx.isUpkeep = true;
  const born = { ...state, createdAt: tx.now, name: name ?? derivedName(tx.state.name, state) };
  return tx.create({ key, agent, name: wanted, project: tx.project, state: JSON.stringify(born) });
}
