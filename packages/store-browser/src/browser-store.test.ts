// What happens where there is no IndexedDB. The rest is in tests/browser.
import { execFileSync } from 'node:child_process';
import { createTierline } from '@tierline/core';
import { expect, it } from 'vitest';
import { browserStore } from './browser-store.ts';

it('can be created on a server, and says at its first use that there is no IndexedDB', async () => {
  const tierline = createTierline({ store: browserStore('chats') });
  await expect(tierline.session('chat')).rejects.toMatchObject({
    code: 'store_failed',
    message: expect.stringMatching(
      /"chats": this runtime has no IndexedDB\. Use browserStore only in a browser/,
    ),
  });
  await tierline.close();
});

it('does not keep a server alive by watching', () => {
  const source = JSON.stringify(new URL('./index.ts', import.meta.url));
  const script = `(await import(${source})).browserStore('chats').watch(() => {}); console.log('watching');`;
  const args = ['--import', 'tsx', '--input-type=module', '-e', script];
  expect(execFileSync(process.execPath, args, { encoding: 'utf8', timeout: 60_000 })).toBe('watching\n');
});

it.each<[any, any, string]>([
  ['', undefined, '"" for "name"'],
  [undefined, undefined, 'undefined for "name"'],
  ['chats', null, 'null for "options"'],
  ['chats', [], 'this array for "options"'],
  ['chats', { durability: 'strict' }, '"strict" for "durability"'],
  ['chats', { openTimeoutMs: Number.NaN }, 'NaN for "openTimeoutMs"'],
  ['chats', { openTimeoutMs: '5' }, '"5" for "openTimeoutMs"'],
  ['chats', { mustExist: true }, 'true for "mustExist". Its options are'],
])('refuses the name %j with the options %j', (name, options, message) => {
  expect(() => browserStore(name, options)).toThrow(
    expect.objectContaining({ code: 'invalid_option', message: expect.stringContaining(message) }),
  );
});
