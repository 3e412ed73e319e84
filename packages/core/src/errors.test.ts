import { expect, it } from 'vitest';
import { describeCause, TierlineError } from './errors.ts';

it.each([
  ['an error', new Error('It broke.'), 'It broke'],
  ['our own error', new TierlineError('closed', 'It broke.', { fix: 'Mend it.' }), 'It broke'],
  ['a string', 'It broke', 'It broke'],
  ['nothing', undefined, 'undefined'],
  ['a plain object with a message', { code: 503, message: 'It broke' }, 'It broke'],
  ['an error whose message is no string', Object.assign(new Error(), { message: 503 }), 'Error: 503'],
  ['an object that cannot become a string', Object.create(null), 'an unknown error'],
])('describes %s', (_, cause, words) => {
  expect(describeCause(cause)).toBe(words);
});
