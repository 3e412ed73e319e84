import { shownTexts, toCompaction } from '../compaction/boundary.ts';
import { makeId } from '../log/ids.ts';
import { type Item, isInstruction } from '../log/item.ts';
import { messageText } from '../log/message-text.ts';
import { once } from '../once.ts';
import { addUses } from '../recall/uses.ts';
import { createScorer, type Scorer, type Tier } from '../scoring/score.ts';
import type { Excerpt } from '../search/excerpt.ts';
import { clip } from '../text/shorten.ts';
import { createMeter } from '../tokens/meter.ts';
import type { Bucket, Form, Pack, PackItem } from './pack.ts';
import { reasonsIn } from './reasons.ts';
import type { PackFacts } from './stored-pack.ts';

const PREVIEW_CHARS = 100;
/** Roughly what an excerpt's date and speaker add to it. */
const LABEL_CHARS = 40;
/** The project's files in which the agent kit keeps the text of artifacts. */
const ARTIFACT_FOLDER = '.tierline/artifacts/';
const TIERS: Partial<Record<Form, Tier>> = { stub: 'warm', recalled: 'cold' };

/** An item's part in a request. With neither an item nor an excerpt, it is the summary's. */
export interface Share {
  readonly item: Item | undefined;
  readonly form: Form;
  readonly bucket: Bucket;
  readonly repairs: readonly string[];
  /** What a recall block or a pinned file shows of it. */
  excerpt?: Excerpt;
  tokens: number;
}

function bucketOf(item: Item, { setup, boundary }: PackFacts): Bucket {
  if (isInstruction(item)) return 'instructions';
  return item.seq <= (boundary?.through ?? 0) || setup.pinned.includes(item.seq) ? 'working' : 'immediate';
}

function placeOf(line: Form, { path }: Excerpt): Pick<Share, 'form' | 'bucket'> {
  const form = line === 'file' ? 'file' : 'recalled';
  if (path?.startsWith(ARTIFACT_FOLDER)) return { form, bucket: 'artifacts' };
  return { form, bucket: form === 'file' ? 'working' : 'longTerm' };
}

/**
 * Divides a pack's tokens among its items, in proportion to their uncalibrated size. So no count per item
 * is stored, and the parts add up even when a later release prices messages differently.
 */
export function sharesOf(facts: PackFacts): Share[] {
  const { model, formatName, budget } = facts.setup;
  const meter = createMeter({ model, format: formatName, calibration: undefined, budget });
  const weights = facts.lines.map(({ items, form, measure }) =>
    form === 'omitted' || (items[0] && isInstruction(items[0])) ? 0 : meter.message(measure),
  );
  const scale = (facts.tokens - facts.frameTokens) / (weights.reduce((sum, weight) => sum + weight, 0) || 1);

  const shares = new Map<number | string, Share>();
  let weightSoFar = 0;
  const take = (weight: number): number => {
    const before = Math.round(weightSoFar * scale);
    weightSoFar += weight;
    return Math.round(weightSoFar * scale) - before;
  };
  for (const [index, { items, form, repairs, recall }] of facts.lines.entries()) {
    const lineWeight = weights[index] ?? 0;
    const recallWeight =
      form === 'file' ? lineWeight : Math.min(lineWeight, meter.text(recall?.stored.tokens ?? 0));
    const weight = lineWeight - recallWeight;
    if (items.length === 0) {
      const tokens = take(weight);
      if (form === 'summary') shares.set(0, { item: undefined, form, bucket: 'longTerm', repairs, tokens });
    }
    const whole = items.reduce((sum, { measure }) => sum + meter.message(measure), 0);
    for (const item of items) {
      const share = shares.get(item.seq) ?? { item, form, bucket: bucketOf(item, facts), repairs, tokens: 0 };
      share.tokens += take((weight * meter.message(item.measure)) / (whole || 1));
      shares.set(item.seq, share);
    }
    const hits = recall?.hits ?? [];
    const chars = hits.reduce((sum, { excerpt }) => sum + excerpt.text.length + LABEL_CHARS, 0);
    for (const { item, excerpt } of hits) {
      const share: Share = shares.get(item?.seq ?? excerpt.id) ?? {
        ...placeOf(form, excerpt),
        item,
        repairs: [],
        tokens: 0,
      };
      share.excerpt ??= excerpt;
      share.tokens += take((recallWeight * (excerpt.text.length + LABEL_CHARS)) / chars);
      shares.set(item?.seq ?? excerpt.id, share);
    }
  }
  return [...shares.values()];
}

export function bucketsOf(facts: PackFacts, shares: readonly Share[]): Record<Bucket, number> {
  const buckets = { instructions: facts.frameTokens, immediate: 0, working: 0, longTerm: 0, artifacts: 0 };
  for (const { bucket, tokens } of shares) buckets[bucket] += tokens;
  // What repairs and passing context add belongs to no item.
  buckets.immediate =
    facts.tokens - buckets.instructions - buckets.working - buckets.longTerm - buckets.artifacts;
  return buckets;
}

export function scorerFor({ setup, head, createdAt, request, boundary, uses: recalled }: PackFacts): Scorer {
  const { scoring, goal, pinned } = setup;
  const uses = addUses(boundary?.uses, recalled);
  return createScorer({
    scoring,
    turn: head?.turn ?? 0,
    now: createdAt,
    request,
    goal,
    uses,
    pinned: new Set(pinned),
  });
}

export function toPackItem(
  { item, form, bucket, tokens, repairs, excerpt }: Share,
  facts: PackFacts,
  key: string,
  score: Scorer,
): PackItem {
  const { boundary } = facts;
  const tier = TIERS[form] ?? 'hot';
  const scored = item && score(item);
  const standing = {
    ...(item && { seq: item.seq }),
    ...(item && facts.endsInDraft && item.seq === facts.head?.seq && { draft: true as const }),
    pinned: scored?.factors.pinned ?? form === 'file',
    score: scored?.score ?? 1,
  };
  if (excerpt && (form === 'recalled' || form === 'file')) {
    const { id, role = 'user', text, path } = excerpt;
    const reasons = [form === 'file' ? 'the file is pinned' : 'a search for a request found it'];
    const preview = clip(path === undefined ? text : `${path}: ${text}`, PREVIEW_CHARS);
    return { id, role, form, tier, bucket, tokens, ...standing, reasons, preview };
  }
  const shown = boundary && shownTexts(boundary);
  const notes = [
    ...repairs.map((repair) => repair.replace(/\.$/, '')),
    ...(excerpt ? ['more of it was recalled'] : []),
  ];
  return {
    id: item ? makeId(key, 'item', item.seq) : makeId(key, 'summary', boundary?.seq ?? 0),
    role: item?.message.role ?? 'user',
    form,
    tier,
    bucket,
    tokens,
    ...standing,
    reasons: item
      ? reasonsIn(item, form, facts).concat(notes)
      : [`it stands for what has left the prompt, up to #${boundary?.through}`],
    preview: clip(item ? messageText(item.message) : shown?.summary || shown?.ledger || '', PREVIEW_CHARS),
  };
}

/** Most hosts never look inside a pack, so what takes a pass over its items waits until they do. */
export function describePack(facts: PackFacts, key: string, id: string): Pack {
  const { setup, boundary, tokens } = facts;
  const shares = once(() => sharesOf(facts));
  const items = once(() => {
    const score = scorerFor(facts);
    return shares().map((share) => toPackItem(share, facts, key, score));
  });
  return {
    id,
    tokens,
    budget: setup.budget,
    format: setup.formatName,
    model: setup.model,
    profile: { ...setup.profile },
    createdAt: new Date(facts.createdAt),
    prefixBreak: facts.prefixBreak,
    compaction: boundary && toCompaction(boundary, key),
    get items(): readonly PackItem[] {
      return items();
    },
    get buckets(): Pack['buckets'] {
      return bucketsOf(facts, shares());
    },
    get coldItems(): number {
      return (
        (facts.head?.depth ?? 0) - shares().filter(({ item, form }) => item && form !== 'recalled').length
      );
    },
    get repairs(): readonly string[] {
      return [...new Set(facts.lines.flatMap(({ repairs }) => repairs)), ...facts.repairs];
    },
  };
}
