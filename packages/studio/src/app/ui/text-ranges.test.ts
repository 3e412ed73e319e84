import { expect, it } from 'vitest';
import { piecesOf, rangeOfLines } from './text-ranges.ts';

it('cuts after line breaks, keeps pairs whole and loses nothing', () => {
  const text = 'ab\ncd\nefg😀hijkl';
  const pieces = piecesOf(text, [0, text.length], 4).map((range) => text.slice(...range));
  expect(pieces).toEqual(['ab\n', 'cd\n', 'efg😀', 'hijk', 'l']);
});

it('finds lines, also past the end', () => {
  const lines = (first, last) => 'a\nb\nc'.slice(...rangeOfLines('a\nb\nc', [first, last]));
  expect([lines(1, 1), lines(2, 3), lines(3, 9), lines(7, 9)]).toEqual(['a\n', 'b\nc', 'c', '']);
});
