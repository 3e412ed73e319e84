import { withoutErased } from '../erasing/arrivals.ts';
import { marksIn } from '../log/erasure.ts';
import type { Entry, Item } from '../log/item.ts';
import { seqsIn } from '../log/ranges.ts';
import { hasPart, holdsProviderSummary } from '../log/units.ts';
import type { PrepareOptions } from '../options.ts';
import { logEntries } from '../session/head.ts';
import type { Transaction } from '../session/transaction.ts';
import { type Alignment, align } from './align.ts';
import { isOwn, unmark } from './echo.ts';
import type { Incoming } from './incoming.ts';
import { type Match, Matcher } from './matcher.ts';
import { matchPrefix } from './prefix.ts';

const READ_AHEAD = 256;

export interface Followed {
  readonly added: readonly Item[];
  readonly hostForms: ReadonlyMap<number, unknown>;
}

/** With `history: 'new'`, only a retry or an echo of the recorded reply repeats anything. */
async function matchRepeats(tx: Transaction, matcher: Matcher): Promise<Match> {
  const { head, lastBatch } = tx.state;
  const last = await tx.items.branchItems(head, 0, lastBatch ?? 1);
  const match = matcher.run({ steps: lastBatch || last[0]?.reply ? last : [], end: head });
  return match.reachesEnd ? match : matcher.run({ steps: [], end: head });
}

/** Goes on along messages that an earlier branch already holds. */
async function reuseChildren(tx: Transaction, matcher: Matcher, match: Match): Promise<Match> {
  let { base, consumed } = match;
  for (let reused = 0; consumed < matcher.incoming.given.length; reused++) {
    if (reused % READ_AHEAD === 1) {
      const left = Math.min(READ_AHEAD, matcher.incoming.given.length - consumed);
      await tx.items.getAll(seqsIn([[base + 1, Math.min(base + left, tx.state.counts.item)]]));
    }
    let taken = 0;
    const child = await tx.items.findChild(base, (candidate) => {
      taken = matcher.take(candidate, consumed, match.hostForms) ?? 0;
      return taken > 0;
    });
    if (!child) break;
    base = child.seq;
    consumed += taken;
  }
  return { ...match, base, consumed };
}

async function matchHistory(tx: Transaction, matcher: Matcher, mode: 'full' | 'replace'): Promise<Match> {
  const found: Alignment =
    mode === 'full' ? await align(tx, matcher) : { ...(await matchPrefix(tx, matcher)), kind: 'prefix' };
  const match = await reuseChildren(tx, matcher, found);
  if (found.kind === 'none' && match.consumed === 0) {
    tx.warn(
      'history_mismatch',
      "None of the messages match this session's history, so a new branch starts. If you send only new " +
        "messages, pass history: 'new'. To start over on purpose, pass history: 'replace'.",
    );
  }
  let adopted = found.pack;
  for (const seq of new Set([tx.state.lastPack, tx.state.adoptedPack ?? 0, found.pack ?? 0])) {
    const pack = match.hostForms.size > 0 ? await tx.packs.get(seq) : undefined;
    if (pack && unmark(match.hostForms, pack)) adopted ??= seq;
  }
  tx.state.adoptedPack = adopted;
  tx.state.hostTrims = found.kind === 'window' || undefined;
  return match;
}

/** An item that the host did not send this time keeps the form in which it was last sent. */
async function withEarlierForms(
  tx: Transaction,
  { hostForms, from, hasOwnSteps }: Match,
  format: string,
): Promise<Map<number, unknown>> {
  const last = await tx.lastPack();
  if (last?.setup.formatName !== format) return hostForms;
  for (const line of last.lines) {
    const { hostForm, items } = line;
    if (!hostForm) continue;
    const seq = items[0]?.seq ?? 0;
    const isUnsent = seq < from || (hasOwnSteps && isOwn(line));
    if (isUnsent && !hostForms.has(seq)) hostForms.set(seq, hostForm);
  }
  return hostForms;
}

/** A reply that the host did not record most likely came from the model that it last asked, or else asks now. */
async function signed(
  tx: Transaction,
  { format, split }: Incoming,
  entries: readonly Entry[],
): Promise<readonly Entry[]> {
  const last = (await tx.lastPack())?.setup;
  const { signer } =
    last?.formatName === format.name ? last.rules : format.rules(split.model ?? tx.state.model);
  if (signer === undefined) return entries;
  return entries.map((entry) =>
    hasPart(entry, 'reasoning') || holdsProviderSummary(entry) ? { ...entry, signer } : entry,
  );
}

/** Brings the log in line with a host's messages. */
export async function follow(
  tx: Transaction,
  incoming: Incoming,
  history: PrepareOptions['history'],
): Promise<Followed> {
  const matcher = new Matcher(incoming, marksIn(tx.state.erased));
  // An empty array says nothing about the history: it asks for the conversation as it stands.
  const mode = history !== 'replace' && incoming.given.length === 0 ? 'new' : (history ?? 'full');
  const match = mode === 'new' ? await matchRepeats(tx, matcher) : await matchHistory(tx, matcher, mode);
  const entries = await withoutErased(
    tx,
    incoming.entriesFrom(match.consumed),
    mode === 'new' ? 0 : match.base,
  );
  const added = await logEntries(tx, await signed(tx, incoming, entries), match.base);

  if (mode === 'new' && added.length > 0) {
    // A host that passes replies in itself may well have the same exchange twice.
    const holdsReply = added.some((item) => item.message.role === 'assistant' && !hasPart(item, 'call'));
    tx.state.lastBatch = holdsReply ? undefined : incoming.given.length;
  }
  return { added, hostForms: await withEarlierForms(tx, match, incoming.format.name) };
}
