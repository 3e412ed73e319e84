import { sameJson } from '../json/equal.ts';
import { type Item, isRequest, parentOf } from '../log/item.ts';
import { holdsProviderSummary } from '../log/units.ts';
import { isSummaryMessage } from '../packing/summary-message.ts';
import type { Transaction } from '../session/transaction.ts';
import { echoTrack } from './echo.ts';
import type { Match, Matcher, Track } from './matcher.ts';
import { matchPrefix } from './prefix.ts';
import { matchWindow } from './window.ts';

/** How far behind the head a trimmed array may end, as when a host goes back a few turns. */
const WINDOW_SLACK = 32;
/** A summary follows the opener and the pins. */
const SUMMARY_WITHIN = 64;
const OLD_COMPACTIONS_TRIED = 16;

export interface Alignment extends Match {
  readonly kind: 'prefix' | 'echo' | 'window' | 'none';
  /** The pack that was echoed. */
  readonly pack?: number;
}

function summaryIndex({ incoming }: Matcher): number {
  return incoming.given
    .slice(0, SUMMARY_WITHIN)
    .findIndex((_, index) => isSummaryMessage(incoming.entry(index).message));
}

/** The packs that a host is likely to have kept, likeliest first. */
async function* echoCandidates(tx: Transaction, isUnexplained: () => boolean): AsyncGenerator<number> {
  const { counts, adoptedPack, lastPack } = tx.state;
  yield* new Set([lastPack, counts.pack, adoptedPack ?? lastPack]);
  if (isUnexplained()) yield lastPack - 1;
  for (
    let seq = counts.boundary;
    seq > Math.max(0, counts.boundary - OLD_COMPACTIONS_TRIED) && isUnexplained();
    seq--
  ) {
    yield (await tx.boundary(seq))?.firstPack ?? 0;
  }
}

/** Whether the host cut through a reply of several entries, or through replies in a row, and sent the end. */
function isEndOf(given: unknown, before: readonly Item[]): boolean {
  const replies = before.slice(before.findLastIndex(({ message }) => message.role !== 'assistant') + 1);
  const [entries, whole] = [[given].flat(), replies.flatMap(({ raw }) => raw)];
  return entries.length < whole.length && sameJson(entries, whole.slice(-entries.length));
}

/** A window from `start` whose first message alone is not the log's: it is a fragment, or the host edited it. */
function alteredWindow(
  { state }: Transaction,
  matcher: Matcher,
  recent: readonly Item[],
  start: number,
): Alignment | undefined {
  const rest = matchWindow(matcher, { steps: recent, end: state.head }, start + 1);
  const before = recent.filter(({ seq }) => seq < (rest?.from ?? 0));
  const first = before.at(-1);
  if (!rest || !first) return undefined;
  const { raw, message } = matcher.incoming.entry(start);
  if (first.message.role !== message.role) return undefined;
  // A host may have rebuilt a reply, and then only its length tells.
  const isShorter = Array.isArray(raw) && Array.isArray(first.raw) && raw.length < first.raw.length;
  if (isEndOf(raw, before) || (isShorter && start === 0)) return { ...rest, kind: 'window' };
  if (!state.hostTrims || start > 0) return undefined;
  return {
    ...rest,
    kind: 'window',
    consumed: 0,
    base: parentOf(first),
    reachesEnd: false,
    hostForms: new Map(),
  };
}

/** Finds the reading of a host's whole array that accounts for most of its messages. */
export async function align(tx: Transaction, matcher: Matcher): Promise<Alignment> {
  const { head, hostTrims, counts } = tx.state;
  const { incoming } = matcher;
  const { length } = incoming.given;
  const prefix = await matchPrefix(tx, matcher);
  let best: Alignment = { ...prefix, kind: 'prefix' };

  const echoes: { track: Track; pack: number }[] = [];
  const isUnexplained = (): boolean => !best.reachesEnd && summaryIndex(matcher) >= best.consumed;
  for await (const seq of echoCandidates(tx, isUnexplained)) {
    const pack = best.consumed < length && seq <= counts.pack ? await tx.packs.get(seq) : undefined;
    if (pack?.setup.formatName !== incoming.format.name) continue;
    const track = await echoTrack(pack, tx.items, head, length);
    if (!track) continue;
    echoes.push({ track, pack: seq });
    const echo = matcher.run(track);
    if (echo.hasOwnSteps && echo.consumed > best.consumed) best = { ...echo, kind: 'echo', pack: seq };
  }
  if (best.reachesEnd || (best.consumed === length && !hostTrims)) return best;
  // The provider's own summary replaces what came before it, so nothing may be put back in front.
  if (holdsProviderSummary(incoming.entry(0))) return best;

  const recent = await tx.items.branchItems(head, 0, length + WINDOW_SLACK);
  const opener = incoming.given.findIndex(
    (_, index) => index >= prefix.consumed || isRequest(incoming.entry(index).message),
  );
  // What a host keeps in front may hold no request, as with a greeting.
  const starts = opener >= 0 ? [...new Set([0, Math.min(opener + 1, prefix.consumed)])] : [0];
  for (const { track, pack } of [{ track: { steps: recent, end: head }, pack: 0 }, ...echoes]) {
    for (const start of starts) {
      const window = matchWindow(matcher, track, start);
      if (!window || (pack > 0 && !window.hasOwnSteps)) continue;
      const winsTie = hostTrims && best.kind === 'prefix' && window.base > best.base;
      if (window.consumed > best.consumed || (window.consumed === best.consumed && winsTie)) {
        best = { ...window, kind: 'window', ...(pack > 0 && { pack }) };
      }
    }
  }
  const isStuck = starts.includes(best.consumed) && best.consumed < length;
  const altered = isStuck ? alteredWindow(tx, matcher, recent, best.consumed) : undefined;
  if (altered || best.consumed > 0) return altered ?? best;

  // An edit of the very first message matches nothing either, but it is no mistake.
  const logged = new Set(recent.flatMap((item) => matcher.keysOf(item)));
  const isRelated = length > 1 && incoming.given.some((_, index) => logged.has(matcher.hostKey(index)));
  return isRelated ? best : { ...best, kind: 'none' };
}
