import type { ToolCall } from '../asking/ask-types.ts';
import { toToolCall } from '../asking/tool-call.ts';
import type { Checkpoint } from '../checkpoints/checkpoint.ts';
import { toCheckpoint } from '../checkpoints/checkpoint-record.ts';
import { liveCheckpoints } from '../checkpoints/timeline.ts';
import type { ContextItem } from '../log/context-item.ts';
import { makeId } from '../log/ids.ts';
import { type Entry, isRequest } from '../log/item.ts';
import { spokenText } from '../log/message-text.ts';
import type { OpenPack } from '../log/state.ts';
import { roundsOf } from '../log/units.ts';
import type { ResumeOptions } from '../options.ts';
import { logEntries } from '../session/head.ts';
import type { Transaction } from '../session/transaction.ts';
import type { Liveness, Writer } from '../sharing/writer.ts';
import { draftEntries } from './drafts.ts';

/** How far back the last round of tool calls is looked for. */
const ROUND_REACH = 256;

export type InFlight =
  /** It has no result, so the tool may or may not have run. */
  | { readonly kind: 'tool-call'; readonly call: ToolCall }
  /** A request had no reply yet. `text` is what had been streamed, if anything. */
  | { readonly kind: 'reply'; readonly packId: string; readonly text: string | undefined }
  /** A summarizer was running. It has changed nothing. */
  | { readonly kind: 'compaction' }
  /** An item is erased, but the store's files had not been wiped yet. */
  | { readonly kind: 'erasure' };

export interface Recovery {
  /** `interrupted`: its last writer ended without closing it. `in-use`: another live process or tab has written to it. */
  readonly status: 'clean' | 'in-use' | 'interrupted';
  /** When that other writer last gave a sign of life. */
  readonly lastSeenAt: Date | undefined;
  readonly inFlight: readonly InFlight[];
  /** The latest, to offer beside `resume`. */
  readonly checkpoint: Checkpoint | undefined;
}

const awaited = ({ state }: Transaction): OpenPack[] => state.open.filter(({ head }) => head === state.head);

function partialOf(pack: OpenPack | undefined): Entry[] {
  return pack?.draft ? draftEntries(pack, pack.draft) : [];
}

function unanswered(messages: readonly Entry[]): InFlight[] {
  const { replies = [], followers = [] } = roundsOf(messages).at(-1) ?? {};
  if (followers.some(({ message }) => isRequest(message))) return [];
  const results = followers.flatMap(({ message }) => message.parts).filter((part) => part.type === 'result');
  const calls = replies.flatMap(({ message }) => message.parts).filter((part) => part.type === 'call');
  return calls.flatMap((call): InFlight[] => {
    const at = results.findIndex(
      ({ id, name = call.name }) => id === call.id && (id !== '' || name === call.name),
    );
    if (at < 0) return [{ kind: 'tool-call', call: toToolCall(call) }];
    results.splice(at, 1);
    return [];
  });
}

async function inFlight(tx: Transaction, writer: Writer): Promise<InFlight[]> {
  const { state, items, ref } = tx;
  const packs = awaited(tx);
  const replies = packs.map((pack): InFlight => {
    const [partial] = partialOf(pack);
    return {
      kind: 'reply',
      packId: makeId(ref.key, 'pack', pack.seq),
      text: partial && spokenText(partial.message),
    };
  });
  const recent = await items.branchItems(state.head, 0, ROUND_REACH);
  const calls = unanswered([...recent, ...partialOf(packs.findLast(({ draft }) => draft))]);
  const isSummarizing = state.lease && (await writer.livenessOf(state.lease.writer)).status !== 'closed';
  const found = [...replies, ...calls];
  if (isSummarizing) found.push({ kind: 'compaction' });
  if (state.purgeOwedBy) found.push({ kind: 'erasure' });
  return found;
}

/** The last writer if it died, or else any other that lives. */
async function otherWriter({ state }: Transaction, writer: Writer): Promise<Liveness | undefined> {
  for (const id of writer.others(state).reverse()) {
    const liveness = await writer.livenessOf(id);
    if (liveness.status === 'alive' || (liveness.status === 'dead' && id === state.writers?.at(-1)))
      return liveness;
  }
  return undefined;
}

export async function checkRecovery(tx: Transaction, writer: Writer): Promise<Recovery> {
  const other = await otherWriter(tx, writer);
  const latest = (await liveCheckpoints(tx)).at(-1);
  return {
    status: other ? (other.status === 'alive' ? 'in-use' : 'interrupted') : 'clean',
    lastSeenAt: other?.seenAt === undefined ? undefined : new Date(other.seenAt),
    inFlight: await inFlight(tx, writer),
    checkpoint: latest && (await toCheckpoint(tx, latest)),
  };
}

/** Takes the session over as it stands. Gives the items that a partial reply became. */
export async function resume(
  tx: Transaction,
  writer: Writer,
  { partial = 'keep' }: ResumeOptions,
): Promise<ContextItem[]> {
  const { state } = tx;
  // A live writer's reply may still be arriving, and is its own to record.
  if (state.writers?.at(-1) === writer.id || (await otherWriter(tx, writer))?.status === 'alive') return [];
  await writer.takeOver(tx);
  if (state.lease && state.lease.writer !== writer.id)
    Object.assign(state, { lease: undefined, summarizedAt: undefined });
  const pack = awaited(tx).findLast(({ draft }) => draft);
  state.open = [];
  if (!pack || partial === 'discard') return [];
  const signer = (await tx.packs.get(pack.seq))?.setup.rules.signer;
  const entries = partialOf(pack).map((entry) => (entry.reply ? { ...entry, signer } : entry));
  return tx.announceItems(await logEntries(tx, entries, state.head));
}
