import { oneLine } from '../../text/shorten.ts';
import { BULLET, type Entry, isRuleSummary, parse, render } from './document.ts';

/**
 * A summary as it is shown beside the request that the model is still working on: without that request's own
 * sentences, which it would repeat and call past. They return once the user has spoken again.
 */
export function withoutLiveRequest(summary: string, request: string): string {
  if (request === '' || !isRuleSummary(summary)) return summary;
  const { turns, entries } = parse(summary);
  const words = oneLine(request);
  const isLive = ({ turn, text }: Entry): boolean =>
    turn === turns &&
    text.split(BULLET).every((piece) => piece.split('…').every((part) => words.includes(part.trim())));
  const others = entries.filter((entry) => !isLive(entry));
  if (others.length === entries.length) return summary;
  return others.length > 0 ? render({ turns, entries: others }) : '';
}
