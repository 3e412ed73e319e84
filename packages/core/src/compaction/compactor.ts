import type { Config } from '../config.ts';
import type { Item } from '../log/item.ts';
import { itemsOf, type Layout, latestRequestOf, sizeOf } from '../packing/layout.ts';
import { currentPassing } from '../packing/passing.ts';
import { settleReasoning } from '../packing/reasoning.ts';
import type { Target } from '../packing/target.ts';
import { buildView, type View } from '../packing/view.ts';
import { addUses } from '../recall/uses.ts';
import { createScorer } from '../scoring/score.ts';
import { countUses } from '../scoring/uses.ts';
import type { Cut, Placement } from './boundary.ts';
import type { Compaction } from './compaction.ts';
import { DIGEST_SHARE, Digester } from './digest.ts';
import { chooseOlder, chooseRecent, type Planning, type Recent } from './plan.ts';
import { duringPlan } from './plan-memo.ts';
import { Pricer } from './pricer.ts';
import { budgetTooSmall, type Protection, protect, spokenWithResults } from './protection.ts';

/** When the opener and the request take the whole target, the rest still gets this share of what is free. */
const MIN_FREE_SHARE = 0.2;
/**
 * Only the latest messages and the digest fill the target to the brim. Older items fill it up to the first
 * share by score, and up to the second from spare room: a smaller prompt means fewer, cheaper compactions.
 */
const OLDER_SHARE = 0.75;
const FILL_SHARE = 0.5;
/** A compaction that the budget does not force must save this share of the room, or the cache is worth more. */
const MIN_SAVING = 0.1;
const REPLANS = 3;
/** Beside the latest messages, a flash save leaves this much of `summaryTokens`, the opener included. */
const FLASH_SHARE = 0.8;
/** However long the opener is, the digest gets this much of that. */
const FLASH_DIGEST_FLOOR = 0.3;

export interface CompactionInput {
  readonly layout: Layout;
  readonly target: Target;
  readonly config: Config;
  readonly goal: string | undefined;
  readonly now: number;
  readonly oversize: 'throw' | 'clip';
  /** Keeps only the digest and HOT items. */
  readonly isFlash?: boolean;
}

/** A model's summary of the branch up to an item. */
export interface ModelSummary {
  readonly text: string;
  readonly through: number;
}

export interface Compacted {
  readonly layout: Layout & { readonly cut: Cut };
  readonly view: View;
}

interface Attempt extends Compacted {
  readonly digestTokens: number;
  readonly wanting: boolean;
}

/** What gives way to the budget, but not to the target: the start of each new result, and the mark of a gap. */
type Floor = 'results' | 'mark' | 'none';

type Trigger = Compaction['trigger'];

/** Plans the compaction of one layout. It reads no store and calls no model. */
export class Compactor {
  readonly protection: Protection;
  readonly clipsRequest: boolean;
  readonly digester: Digester;
  private readonly planning: Planning;
  private readonly spoken: number;

  constructor(
    private readonly input: CompactionInput,
    forceClip = false,
  ) {
    const { layout, target, config, goal, oversize } = input;
    const plan = (clip: boolean): Planning & { spoken: number } => {
      const spoken = clip ? 0 : (spokenWithResults(layout)?.seq ?? 0);
      const pricer = new Pricer(layout, target, spoken);
      return { layout, pricer, spoken, protection: protect(layout, { target, config, pricer }, clip) };
    };
    const whole = plan(false);
    this.clipsRequest = oversize === 'clip' && (forceClip || whole.protection.free < 0);
    const planning = this.clipsRequest ? plan(true) : whole;
    this.planning = planning;
    this.spoken = planning.spoken;
    this.protection = planning.protection;
    this.digester = new Digester(target, config, this.protection.room, goal);
  }

  /** Whether a prompt of this size has passed the trigger, with enough in it that could go. */
  isDue(tokens: number): boolean {
    const { room, free } = this.protection;
    const { trigger, target } = this.input.config.compaction;
    const used = tokens - (this.input.target.budget - room);
    return used >= trigger * room && used - (room - free) >= (trigger / target) * MIN_FREE_SHARE * free;
  }

  /** Undefined when too little would be saved. Throws `budget_too_small`, and for `budget` is never undefined. */
  run(trigger: Trigger, tokens: number, model?: ModelSummary): Compacted | undefined {
    const { budget } = this.input.target;
    if (this.protection.free < 0) throw budgetTooSmall(this.protection, budget);
    const allowance = this.allowance(trigger, tokens);
    const best = duringPlan(() => {
      const flash = this.input.isFlash ? this.flashAttempt(tokens, model) : undefined;
      return flash && flash.view.tokens <= budget ? flash : this.bestAttempt(allowance, tokens, model);
    });
    if (best.view.tokens > budget) {
      if (trigger === 'threshold') return undefined;
      if (this.input.oversize === 'throw' || this.clipsRequest) {
        throw budgetTooSmall(this.protection, budget, best.view.tokens);
      }
      return new Compactor(this.input, true).run(trigger, tokens, model);
    }
    const wanted = trigger === 'manual' ? 1 : this.protection.room * MIN_SAVING;
    return trigger === 'budget' || tokens - best.view.tokens >= wanted ? best : undefined;
  }

  /** What unprotected content may take afterwards. */
  private allowance(trigger: Trigger, tokens: number): number {
    const { room, free } = this.protection;
    const usual = Math.max(this.input.config.compaction.target * room - (room - free), MIN_FREE_SHARE * free);
    if (trigger !== 'manual') return Math.floor(usual);
    // On request even a small prompt is halved, though never at the cost of the latest messages or the digest.
    const loose = tokens - (this.input.target.budget - free);
    const digest = this.digestLimit(usual, tokens);
    return Math.floor(
      Math.min(usual, Math.max(loose / 2, this.recent(usual - digest, undefined).tokens + digest)),
    );
  }

  private digestLimit(allowance: number, tokens: number): number {
    const { room, free } = this.protection;
    const current = this.digester.tokens(this.input.layout.cut);
    const loose = tokens - (this.input.target.budget - free) - current;
    return Math.floor(
      Math.max(0, Math.min(room * DIGEST_SHARE, allowance / 2, current + Math.max(0, loose) / 3)),
    );
  }

  private recent(tokens: number, model: ModelSummary | undefined, isSparing = true): Recent {
    // What came after a model's summary stays if it can, so that the rules need not add to it.
    const messages =
      model && !this.input.isFlash ? Number.POSITIVE_INFINITY : this.input.config.compaction.keepMessages;
    return chooseRecent(this.planning, { tokens, messages, after: model?.through ?? 0, isSparing });
  }

  private flashAttempt(tokens: number, model: ModelSummary | undefined): Attempt {
    const usual = this.allowance('budget', tokens);
    const share = this.input.config.compaction.summaryTokens * FLASH_SHARE;
    const beside = Math.floor(Math.max(share - this.protection.tokens.opener, share * FLASH_DIGEST_FLOOR));
    const digest = Math.min(beside, this.digestLimit(usual, tokens));
    const recent = this.recent(usual - digest, model);
    const total = Math.min(usual, recent.tokens + beside);
    const first = this.attempt(recent, { total, digest, floor: 'results' }, model);
    // What a short digest leaves goes to older HOT items.
    const isWorthMore = first.wanting && first.digestTokens < digest * 0.75;
    const smaller = Math.ceil((first.digestTokens * 3 + digest) / 4);
    return isWorthMore ? this.attempt(recent, { total, digest: smaller, floor: 'results' }, model) : first;
  }

  private bestAttempt(allowance: number, tokens: number, model: ModelSummary | undefined): Attempt {
    const { budget } = this.input.target;
    const goal = budget - this.protection.free + allowance;
    const attempt = (total: number, digest: number, floor: Floor = 'results'): Attempt =>
      this.attempt(this.recent(total - digest, model, floor === 'results'), { total, digest, floor }, model);

    let digest = this.digestLimit(allowance, tokens);
    let best = attempt(allowance, digest);
    if (best.wanting && best.digestTokens < digest * 0.75) {
      // The digest turned out small, so what it left goes to the messages.
      digest = Math.ceil((best.digestTokens * 3 + digest) / 4);
      best = attempt(allowance, digest);
    }
    // Repairs and quoting cost what no plan foresees.
    for (
      let replans = 0, total = allowance;
      best.view.tokens > goal && total > 0 && replans < REPLANS;
      replans++
    ) {
      total = Math.max(0, total - (best.view.tokens - goal) * 2 ** replans);
      const smaller = attempt(total, Math.min(digest, Math.floor(total * 0.75)));
      // The digest is not given up for a target that cannot be met anyway.
      if (smaller.view.tokens <= goal || best.view.tokens > budget) best = smaller;
    }
    for (const floor of ['results', 'mark', 'none'] as const) {
      if (best.view.tokens > budget) best = attempt(0, 0, floor);
    }
    // Not even a stub of the newest round fits beside the protected content.
    const none: Recent = { tail: [], clips: new Map(), tokens: 0, wanting: true };
    for (const [total, floor] of [
      [allowance, 'mark'],
      [0, 'none'],
    ] as const) {
      if (best.view.tokens > budget) best = this.attempt(none, { total, digest: total, floor }, model);
    }
    return best;
  }

  private attempt(
    recent: Recent,
    { total: allowance, digest: digestLimit, floor }: { total: number; digest: number; floor: Floor },
    model: ModelSummary | undefined,
  ): Attempt {
    const { layout, target, config, goal, now, isFlash } = this.input;
    const { protection, digester } = this;
    const { cut: previous, head, pinned } = layout;
    const covered = layout.tail.slice(0, layout.tail.length - recent.tail.length);
    const older = layout.older.concat(covered);
    const through = covered.at(-1)?.seq ?? previous?.through ?? 0;

    const uses = countUses(older, recent.tail, new Map(previous?.uses));
    const { scoring } = config;
    const score = createScorer({
      scoring,
      turn: head?.turn ?? 0,
      now,
      request: latestRequestOf(layout),
      goal,
      uses: addUses(uses, layout.uses),
      pinned,
    });
    const tokens = allowance - digestLimit - recent.tokens;
    const shares = isFlash
      ? { tokens, fillTokens: 0, hotOnly: true }
      : { tokens: tokens - allowance * (1 - OLDER_SHARE), fillTokens: tokens - allowance * (1 - FILL_SHARE) };
    const chosen = chooseOlder(older, this.planning, { ...shares, score, scoring });
    const carried = previous?.carried;
    const hasPast = through > 0 || carried === true;

    const placed = itemsOf(layout).flatMap(({ seq }): Placement[] => {
      const shielded = protection.kept.get(seq);
      const isClippedInTail = shielded && typeof shielded.size === 'number';
      const kept =
        seq <= through
          ? (chosen.kept.get(seq) ?? shielded)
          : isClippedInTail
            ? shielded
            : recent.clips.get(seq);
      return kept ? [[seq, kept.ground, kept.size]] : [];
    });
    const sizes = new Map(placed.map(([seq, , size]) => [seq, size]));
    const isWhole = ({ seq }: Item): boolean =>
      (sizes.get(seq) ?? (seq > through ? 'whole' : undefined)) === 'whole';
    const leaving = itemsOf(layout).filter((item) => !isWhole(item) && sizeOf(layout, item.seq) === 'whole');
    const wholeOlder = older.filter(isWhole).length;

    const digest = digester.digest({
      summary: digester.summarize(
        model?.text ?? previous?.summary ?? '',
        covered.filter(({ seq }) => seq > (model?.through ?? 0)),
      ),
      previous,
      leaving,
      staying: itemsOf(layout).filter(isWhole),
      live: older.find((item) => item.seq === head?.latestRequest && isWhole(item)),
      showSummary: carried || wholeOlder < (head?.depth ?? 0) - recent.tail.length,
      maxTokens: hasPast ? digestLimit : 0,
      marksGap: hasPast && floor !== 'none',
    });
    const cut: Cut = {
      ...digest,
      through,
      reach: Math.max(through, previous?.reach ?? 0, leaving.at(-1)?.seq ?? 0),
      head: head?.seq ?? 0,
      opener: protection.opener,
      spoken: this.spoken,
      placed,
      crowdedOut: chosen.crowdedOut,
      carried,
      flash: isFlash || undefined,
      uses: older.flatMap(({ seq }) => (uses.has(seq) ? [[seq, uses.get(seq) ?? 0] as const] : [])),
    };
    const after = { ...layout, cut, older: older.filter(({ seq }) => sizes.has(seq)), tail: recent.tail };
    const settled = settleReasoning(
      { ...after, passing: currentPassing(after), recalls: [] },
      target,
      cut.head,
    );
    return {
      layout: { ...settled, cut },
      view: buildView(settled, target),
      digestTokens: digester.tokens(digest),
      wanting: recent.wanting || chosen.crowdedOut.length > 0,
    };
  }
}
