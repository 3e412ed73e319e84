import { encryptedStore } from '@tierline/core';
import { expect, it } from 'vitest';
import { exported, failure, user, world } from './world.ts';

it('writes no plain text beside encrypted data when the keys are forgotten', async () => {
  const { tierline: plain, start, disk } = world();
  const keys = { keys: { first: new Uint8Array(32).fill(1) }, indexKey: new Uint8Array(32).fill(2) };
  const encrypted = start({ store: encryptedStore(disk.open(), keys) });
  await (await encrypted.session('old')).append(user('Hello'));
  const text = await exported(await world().tierline.session('imported'));
  const calls = [
    () => plain.session('old'),
    () => plain.session('new'),
    () => plain.project('p').files(),
    () => plain.import(text),
  ];
  for (const call of calls) await expect(call()).rejects.toMatchObject(failure('wrong_key', /no keys/));
  expect((await encrypted.sessions()).sessions).toHaveLength(1);
});
