import { placesIn, put, toJson } from '../../../tests/fuzz/places.ts';

/** An input that can be made in any size. */
export interface Shape {
  readonly name: string;
  make(chars: number): unknown;
}

/** Long runs and many tiny parts. */
const UNITS = [
  ...' \n\r"\'`~\\/.:-_*#@<>([{}aA1中😀\u0301',
  ...[
    'a ',
    'a\n',
    'a.',
    'a/',
    'a-',
    'a_',
    'aA',
    'a:',
    'a@',
    'a,',
    'a(',
    '1.',
    'A. ',
    '. ',
    ' \n',
    '\n\n',
    '- ',
  ],
  ...['"a" ', '`a` ', '```\n', '[a](', '<a ', '\\"', '://', '\ud83d'],
];
/** Few patterns take these, so a run before them is a near match. */
const ENDINGS = ['`!\0x', '\u2028é'];
const ID_FIELDS = /(?:^id|Id|_id|^path|index|seq)$/;

const fill = (unit: string, chars: number): string => unit.repeat(Math.ceil(chars / unit.length));

function numbered(chars: number, make: (index: number) => string): string[] {
  const pieces: string[] = [];
  for (let left = chars; left > 0; left -= pieces.at(-1)?.length ?? 0) pieces.push(make(pieces.length));
  return pieces;
}

function textShapes(samples: readonly string[]): Shape[] {
  const [first = ''] = samples;
  const lines = first.split(/(?<=\n)/).slice(0, 8);
  const half = first.length >> 1;
  return [
    ...samples.map((sample, index) => ({
      name: `sample ${index + 1}, repeated`,
      make: (chars: number) => fill(`${sample}\n`, chars),
    })),
    ...lines.map((line, index) => ({
      name: `line ${index + 1}, repeated`,
      make: (chars: number) => first.replace(line, () => fill(line, chars)),
    })),
    ...['word# ', 'src/a#/b.ts\n', 'Always use tool#. '].map((unit) => ({
      name: `${JSON.stringify(unit)}, numbered`,
      make: (chars: number) => numbered(chars, (index) => unit.replace('#', String(index))).join(''),
    })),
    ...UNITS.flatMap((unit, index) => [
      {
        name: `a run of ${JSON.stringify(unit)}`,
        make: (chars: number) => fill(unit, chars) + ENDINGS[0],
      },
      {
        name: `a run of ${JSON.stringify(unit)} in the sample`,
        make: (chars: number) =>
          first.slice(0, half) + fill(unit, chars) + ENDINGS[index % 2] + first.slice(half),
      },
    ]),
  ];
}

/** A copy with ids of its own, which still agree with each other. */
function distinct(value: unknown, number: number): string {
  return JSON.stringify(value, (key, field) => {
    if (!ID_FIELDS.test(key)) return field;
    if (typeof field === 'number') return field + number * 10;
    return typeof field === 'string' ? `${field}_${number}` : field;
  });
}

/** Of the places that differ only in an index, a few are enough. */
const MOST_PLACES = 6;

function jsonShapes(sample: unknown, label: string): Shape[] {
  const at = (path: string, name: string, grow: (value: never, chars: number) => unknown): Shape => ({
    name: `${label}${path.slice('.whole'.length)}: ${name}`,
    make(chars) {
      const holder = JSON.parse(toJson({ whole: sample }));
      const place = placesIn(holder).find((each) => each.path === path);
      if (place) put(place.parent, place.key, grow(place.value as never, chars));
      return holder.whole;
    },
  });
  const listOf = (pieces: readonly string[]): unknown[] => JSON.parse(`[${pieces}]`);
  const places = placesIn({ whole: sample });
  const lists = places.filter(({ value }) => Array.isArray(value) && value.length > 0).slice(0, MOST_PLACES);
  const strings = places.filter(({ value }) => typeof value === 'string' && /[ {]/.test(value));
  const object = places.findLast(({ value }) => value?.constructor === Object);
  return [
    ...lists.flatMap(({ path }) => [
      at(path, 'repeated', (list: unknown[], chars) => listOf(numbered(chars, () => toJson(list))).flat()),
      at(path, 'each entry many times, with new ids', (list: unknown[], chars) => {
        const copies = listOf(numbered(chars, (index) => distinct(list, index))) as unknown[][];
        return list.flatMap((_, index) => copies.map((copy) => copy[index]));
      }),
    ]),
    ...strings.slice(-2).map(({ path }) => at(path, 'a long text', fill)),
    ...(object ? [object] : []).map(({ path }) =>
      at(path, 'many fields', (fields: object, chars) => ({
        ...fields,
        ...JSON.parse(`{${numbered(chars, (index) => `"field${index}":${index}`)}}`),
      })),
    ),
  ];
}

/** Ordinary and awkward inputs, grown from a parser's valid samples. */
export function shapesOf(samples: readonly unknown[]): Shape[] {
  if (typeof samples[0] === 'string') return textShapes(samples as readonly string[]);
  return samples.flatMap((sample, index) => jsonShapes(sample, `sample ${index + 1}`));
}
