import type { ClientErrorCode } from '@tierline/client';

/** One parser, set up afresh for one input. */
export interface Trial {
  read(input: any): unknown;
  /** Goes on with what `read` took, so that a fault which it only stored shows too. */
  use?(): Promise<unknown>;
  /** All that is stored. A refusal must leave it as it was. */
  stored?(): Promise<string>;
  /** Throws what failed in the background. */
  end?(): Promise<void>;
}

export interface Parser {
  readonly name: string;
  /** Valid inputs: strings for a parser of text, and otherwise JSON values. The benchmark grows the first. */
  samples(): readonly unknown[] | Promise<readonly unknown[]>;
  /** The codes with which it may refuse. */
  readonly refusals: readonly ClientErrorCode[];
  /** How many inputs a usual run gives it. */
  readonly cases: number;
  start(): Trial | Promise<Trial>;
}

/** A function of text that stores nothing. */
export function textParser(
  name: string,
  samples: readonly string[],
  read: (text: string) => unknown,
  refusals: Parser['refusals'] = [],
): Parser {
  return { name, samples: () => samples, refusals, cases: 150, start: () => ({ read }) };
}

export async function collect<Value>(values: AsyncIterable<Value>): Promise<Value[]> {
  const all: Value[] = [];
  for await (const value of values) all.push(value);
  return all;
}
