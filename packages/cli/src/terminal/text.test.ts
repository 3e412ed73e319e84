import fc from 'fast-check';
import { expect, it } from 'vitest';
import { escapeText, toJson, truncate, widthOf, wrap } from './text.ts';

const hostile = 'a\u001b[2J\u009b\r\n\u007f\u202e\ud83db';

it('escapes what a terminal would act on, and leaves ordinary text alone', () => {
  expect(escapeText(hostile)).toBe('a\\u001b[2J\\u009b\\u000d\\u000a\\u007f\\u202e\\ud83db');
  expect(escapeText('Grüße 世界 🙂')).toBe('Grüße 世界 🙂');
});

it('prints JSON that holds no control character but its own line breaks, and parses back', () => {
  const json = toJson({ [hostile]: hostile });
  expect(json).toMatch(/^[ -~\n]+$/);
  expect(JSON.parse(json)).toEqual({ [hostile]: hostile });
});

it('cuts by width on screen, and never inside a character', () => {
  expect(truncate('世界世界', 6)).toBe('世界…');
  expect(truncate('🙂🙂🙂', 4)).toBe('🙂…');
  expect(truncate('short', 5)).toBe('short');
});

it('knows the width of a full-width sign, and of a flag', () => {
  expect(['￥', '🇯🇵'].map(widthOf)).toEqual([2, 2]);
});

it('wraps any text within the width and loses only spaces', () => {
  const text = fc.string({ unit: fc.oneof(fc.constant(' '), fc.string({ unit: 'binary', maxLength: 3 })) });
  const property = fc.property(text, fc.integer({ min: 4, max: 40 }), (input, columns) => {
    const lines = wrap(input, columns, '  ');
    for (const line of lines) expect(widthOf(line)).toBeLessThanOrEqual(columns);
    expect(lines.join('').replace(/\s/g, '')).toBe(escapeText(input).replace(/\s/g, ''));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
