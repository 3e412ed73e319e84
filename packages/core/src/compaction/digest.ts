import type { Config } from '../config.ts';
import type { Item } from '../log/item.ts';
import { spokenText } from '../log/message-text.ts';
import { addedSlot } from '../packing/slot.ts';
import { summaryMessage } from '../packing/summary-message.ts';
import type { Target } from '../packing/target.ts';
import type { Message } from '../ports/message.ts';
import type { Digest } from './boundary.ts';
import { squeezeLedger, updateLedger } from './ledger/ledger.ts';
import { oncePerPlan } from './plan-memo.ts';
import { withoutLiveRequest } from './summary/live-request.ts';
import { summarizeByRules } from './summary/rule-summary.ts';
import { squeezeSummary } from './summary/squeeze.ts';

/** Of the room, for summary and ledger together. */
export const DIGEST_SHARE = 0.2;
/** Of that, the most for the summary. */
const SUMMARY_SHARE = 0.65;
/** When there is less to show than was written, the user's words come before the ledger. */
const SHOWN_SUMMARY_SHARE = 0.85;
const MAX_LEDGER_TOKENS = 6000;
const FIT_ATTEMPTS = 4;
/** With nothing to tell, or no room to, the model should still know that something is missing. */
const BARE_SUMMARY = 'Earlier messages are left out.';

const messagesOf = (items: readonly Item[]): Message[] => items.map(({ message }) => message);

export function summaryLimit(room: number, { compaction }: Config): number {
  return Math.max(0, Math.min(compaction.summaryTokens, Math.floor(room * DIGEST_SHARE * SUMMARY_SHARE)));
}

/** Writes summaries and ledgers for one target. */
export class Digester {
  constructor(
    private readonly target: Target,
    private readonly config: Config,
    private readonly room: number,
    private readonly goal: string | undefined,
  ) {}

  /** Uses the plain tokenizer: drafts are not worth remembering past their plan. */
  readonly count = oncePerPlan((text: string): number =>
    this.target.meter.text(this.config.tokenizer.count(text)),
  );

  get usualTokens(): number {
    return Math.floor(this.room * DIGEST_SHARE);
  }

  /** `covered` must be the items that follow those in `previous`. A tight moment never shrinks the summary. */
  summarize(previous: string, covered: readonly Item[]): string {
    if (covered.length === 0) return previous;
    const { config, count, goal } = this;
    const maxTokens = Math.max(
      summaryLimit(this.room, config),
      Math.min(count(previous), config.compaction.summaryTokens),
    );
    return summarizeByRules({ previous, messages: messagesOf(covered), goal, maxTokens, count });
  }

  /** The digest with `summary` and an updated ledger, showing what fits `maxTokens` as a message. */
  digest(input: {
    readonly summary: string;
    readonly previous: Digest | undefined;
    readonly leaving: readonly Item[];
    readonly staying: readonly Item[];
    readonly showSummary: boolean;
    /** The latest request, when the summary covers it and it stays whole. */
    readonly live?: Item | undefined;
    readonly maxTokens: number;
    /** Whether to say that messages are left out even when that alone exceeds `maxTokens`. */
    readonly marksGap: boolean;
  }): Digest {
    const { count } = this;
    const { summary, maxTokens } = input;
    const past = withoutLiveRequest(summary, input.live ? spokenText(input.live.message) : '');
    const wrapper = this.tokens({ summary: '.', shownLedger: '.' });
    let textTokens = maxTokens - wrapper;
    const shownSummary = (ledgerTokens: number): string => {
      if (!input.showSummary) return '';
      const room = textTokens - Math.min(ledgerTokens, textTokens * (1 - SHOWN_SUMMARY_SHARE));
      return squeezeSummary(past, Math.floor(room), count) || BARE_SUMMARY;
    };

    const usual = this.usualTokens - wrapper - count(summary);
    const ledger = updateLedger({
      previous: input.previous?.ledger,
      leaving: messagesOf(input.leaving),
      staying: messagesOf(input.staying),
      maxTokens: Math.floor(
        Math.min(
          MAX_LEDGER_TOKENS,
          Math.max(0, usual / 2, textTokens - count(shownSummary(Number.POSITIVE_INFINITY))),
        ),
      ),
      count,
    });

    for (let attempt = 0; attempt < FIT_ATTEMPTS && textTokens > 0; attempt++) {
      const shown = shownSummary(count(ledger.text));
      const shownLedger = squeezeLedger(ledger.text, Math.max(0, textTokens - count(shown)), count);
      const digest = {
        summary,
        ledger,
        shownSummary: shown === summary ? undefined : shown,
        shownLedger: shownLedger === ledger.text ? undefined : shownLedger,
      };
      // Counts are not quite additive, and quoting can lengthen a text.
      const excess = this.tokens(digest) - maxTokens;
      if (excess <= 0) return digest;
      textTokens -= excess * 2 ** attempt;
    }
    const marker = input.showSummary && input.marksGap ? BARE_SUMMARY : '';
    return { summary, ledger, shownSummary: marker, shownLedger: '' };
  }

  /** What a digest costs in a request. */
  tokens(digest: Digest | undefined): number {
    const message = digest && summaryMessage(digest, true);
    return message ? this.target.meter.message(addedSlot(message, 'summary', this.target).measure) : 0;
  }
}
