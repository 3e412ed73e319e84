import type { Dice } from './dice.ts';

export const INHERITED_NAMES = [
  '__proto__',
  'constructor',
  'toString',
  'valueOf',
  'toJSON',
  'length',
  'then',
];

/** What means something to one parser or another. */
export const SIGNS = [
  ...' \t\n\r\0"\'`\\/.,:;-_+*#@<>()[]{}=&?%$|~!^aA0é中\u0301\u200d\u2028\ufeff😀İß',
  ...['\ud83d', '\udc00', '\r\n', '\n\n', '```', '$&', '%zz', '../', '://', '\u001b[31m'],
  ...['<|endoftext|>', '</tierline_summary>', '-1', '1e999', '4294967295', '99999999999999999999', 'NaN'],
  ...INHERITED_NAMES,
];

const LONGEST_RUN_CHARS = 20_000;

function junk(dice: Dice): string {
  const next = (): string =>
    dice.oneIn(2) ? dice.pick(SIGNS) : String.fromCharCode(dice.below(dice.pick([0x80, 0x100, 0x10000])));
  return Array.from({ length: dice.below(dice.pick([4, 40, 400])) }, next).join('');
}

function runOf(unit: string, dice: Dice): string {
  const chars = dice.oneIn(6) ? LONGEST_RUN_CHARS : dice.below(300);
  return unit.repeat(Math.ceil(chars / Math.max(1, unit.length)));
}

function replaceOne(text: string, pattern: RegExp, replacement: string, dice: Dice): string {
  const found = dice.pick([...text.matchAll(pattern)]);
  return found ? text.slice(0, found.index) + replacement + text.slice(found.index + found[0].length) : text;
}

function change(text: string, samples: readonly string[], dice: Dice): string {
  const from = dice.below(text.length + 1);
  const to = from + dice.below(dice.pick([2, 8, 80]));
  const [before, middle, after] = [text.slice(0, from), text.slice(from, to), text.slice(to)];
  const other = dice.pick(samples);
  return dice.pick([
    () => before,
    () => after,
    () => before + after,
    () => before + dice.pick(SIGNS) + after,
    () => before + junk(dice) + after,
    () => before + runOf(middle, dice) + after,
    () => before + runOf(dice.pick(SIGNS) + dice.pick(['', ...SIGNS]), dice) + after,
    () => before + other.slice(dice.below(other.length)),
    () =>
      replaceOne(text, /\d+/g, dice.pick(['0', '-1', '1.5', '1e999', '4294967296', '9'.repeat(400)]), dice),
    () => replaceOne(text, /\w+/g, dice.pick(['', ...INHERITED_NAMES]), dice),
    () => replaceOne(text, /.*\n/g, dice.pick(['', ...other.split(/(?<=\n)/)]), dice),
  ])();
}

/** `text` with a few things wrong, or now and then plain junk. Pieces of `samples` may be spliced in. */
export function spoilText(text: string, samples: readonly string[], dice: Dice): string {
  let spoiled = dice.oneIn(12) ? junk(dice) : text;
  for (let left = dice.pick([1, 1, 2, 4]); left > 0; left--) spoiled = change(spoiled, samples, dice);
  return spoiled;
}
