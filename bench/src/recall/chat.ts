export interface Turn {
  readonly role: 'user' | 'assistant';
  readonly content: string;
  readonly name?: string;
  readonly createdAt: Date;
}

/** A turn by its place in the chat. With `quote`, only the part of it that has those words will do. */
export interface Evidence {
  readonly turn: number;
  readonly quote?: string;
}

export interface Question {
  readonly text: string;
  readonly evidence: readonly Evidence[];
}

export interface Chat {
  readonly turns: readonly Turn[];
  readonly questions: readonly Question[];
}

/** What a search gave: a turn, or a part of one. */
export interface Found {
  readonly turn: number;
  readonly text: string;
}

export type Searcher = (query: string, budget: number) => Promise<readonly Found[]> | readonly Found[];

export const DAY_MS = 86_400_000;

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** For each question, the share of its evidence that the search gives within the budget. */
export async function evidenceShares(
  { questions }: Chat,
  search: Searcher,
  budget: number,
): Promise<number[]> {
  const shares: number[] = [];
  for (const { text, evidence } of questions) {
    const found = await search(text, budget);
    const isFound = ({ turn, quote }: Evidence): boolean =>
      found.some((hit) => hit.turn === turn && (!quote || oneLine(hit.text).includes(quote)));
    shares.push(evidence.filter(isFound).length / evidence.length);
  }
  return shares;
}
