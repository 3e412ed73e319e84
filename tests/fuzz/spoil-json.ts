import type { Dice } from './dice.ts';
import { type Place, placesIn, put, toJson } from './places.ts';
import { INHERITED_NAMES, SIGNS, spoilText } from './spoil-text.ts';

const NUMBERS = [0, 1, 2, -1, 0.5, 1e9, 2 ** 32 - 2, 2 ** 53, 1e308, -1e308, Infinity];
const JUNK = [
  ...['null', 'true', 'false', '""', '[]', '{}', '[null]', '[[]]', '[{}]', '["a"]', '{"length":1e9}'],
  ...['{"__proto__":{"polluted":true}}', '{"toString":1,"valueOf":1}'],
];

const nested = (open: string, close: string, levels: number): string =>
  `${open.repeat(levels)}0${close.repeat(levels)}`;

function deep(dice: Dice): string {
  const [open, close] = dice.pick([['[', ']'] as const, ['{"a":', '}'] as const]);
  return nested(open, close, dice.pick([200, 300, 2000, 10_000]));
}

const copy = (value: unknown): unknown => JSON.parse(toJson(value));

function change({ parent, key, value }: Place, known: readonly Place[], dice: Dice): void {
  const set = (next: unknown): void => put(parent, key, next);
  const add = (name: string, next: unknown): void => {
    if (Array.isArray(parent)) parent.splice(Number(key), 0, next);
    else put(parent, name, next);
  };
  const other = dice.pick(known);
  const namesake = dice.pick(known.filter((place) => place.key === key)) ?? other;
  const junk = (): unknown => JSON.parse(dice.pick(JUNK));
  const alike = (): unknown =>
    typeof value === 'string' ? spoilText(value, [value], dice) : dice.pick(NUMBERS);
  dice.pick<() => unknown>([
    () => (Array.isArray(parent) ? parent.splice(Number(key), 1) : delete parent[key]),
    () => set(junk()),
    () => set(junk()),
    () => set(alike()),
    () => set(alike()),
    () => set(dice.pick(dice.pick<readonly unknown[]>([NUMBERS, SIGNS, INHERITED_NAMES]))),
    () => set(dice.oneIn(3) ? deep(dice) : JSON.parse(deep(dice))),
    () => set(dice.oneIn(2) ? [value] : toJson(value)),
    () => set(copy(other.value)),
    () => set(copy(namesake.value)),
    () => add(other.key, copy(dice.oneIn(2) ? other.value : value)),
    () => add(dice.pick(INHERITED_NAMES), dice.oneIn(2) ? { polluted: true } : junk()),
  ])();
}

/** A copy of `sample` with a few things wrong. Fields and values from `known` may be put in. */
export function spoilJson(sample: unknown, known: readonly Place[], dice: Dice): unknown {
  const holder: { whole?: unknown } = { whole: copy(sample) };
  for (let left = dice.pick([1, 1, 1, 2, 4]); left > 0 && 'whole' in holder; left--)
    change(dice.pick(placesIn(holder)), known, dice);
  return holder.whole;
}

/** For each place in `sample`, copies with more nesting there than the stack can take. Chance misses some. */
export function* deepEverywhere(sample: unknown): Generator<unknown> {
  const towers = [nested('{"a":', '}', 10_000), nested('[', ']', 10_000)];
  for (const index of placesIn(sample).keys()) {
    for (const tower of towers) {
      const whole = copy(sample);
      const { parent, key } = placesIn(whole)[index] as Place;
      put(parent, key, JSON.parse(tower));
      yield whole;
    }
  }
}
