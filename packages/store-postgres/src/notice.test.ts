import { expect, it } from 'vitest';
import { readNotice, toPayload } from './notice.ts';

it.each([
  { sender: 's', ref: { owner: '', key: 'k' } },
  { sender: 's', ref: { owner: 'a "b" \\ 港 😀', key: 'k' } },
  { sender: 's', message: '' },
  { sender: 's', message: '\ufeff\0 "港" 😀' },
])('reads back %j', (notice) => {
  expect(readNotice(toPayload(notice))).toEqual(notice);
});

it('fits the longest message into a payload, and leaves a longer change unnamed', () => {
  expect(toPayload({ sender: 's', message: '\0'.repeat(4000) }).length).toBeLessThan(8000);
  expect(toPayload({ sender: 's', ref: { owner: '港'.repeat(2700), key: 'k' } })).toBe('');
});

it.each([
  ['nothing', ''],
  ['an unknown kind', '["s","moved","ann","k"]'],
  ['a change with more to it', '["s","change","ann","k","k2"]'],
  ['a change without its key', '["s","change","ann"]'],
  ['a NUL', '["s","change","ann","\\u0000"]'],
  ['half a character', '["s","change","\\ud83d","k"]'],
  ['a message without its text', '["s","message"]'],
  ['a message that is not base64', '["s","message","__proto__"]'],
  ['a message that is not UTF-8', '["s","message","/w=="]'],
])('takes %s for no notice', (_, payload) => {
  expect(readNotice(payload)).toBeUndefined();
});
