import type { ReactNode } from 'react';
import { matchesIn } from './matches.ts';

export function Highlight({
  text,
  words,
}: {
  readonly text: string;
  readonly words: readonly string[];
}): ReactNode {
  const matches = matchesIn(text, words);
  return (
    <>
      {matches.flatMap(([start, end], at) => [
        text.slice(matches[at - 1]?.[1] ?? 0, start),
        <mark key={start}>{text.slice(start, end)}</mark>,
      ])}
      {text.slice(matches.at(-1)?.[1] ?? 0)}
    </>
  );
}
