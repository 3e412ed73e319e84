import { expect, test } from 'vitest';
import { sqliteStore } from './sqlite-store.ts';

test.each<[any, any, string]>([
  ['', undefined, 'path'],
  [' ', undefined, 'path'],
  ['chat.db ', undefined, 'path'],
  ['chat\0.db', undefined, 'path'],
  [undefined, undefined, 'path'],
  [{ path: 'chat.db' }, undefined, 'path'],
  [':memory:', { mustExist: true }, 'path'],
  ['chat.db', null, 'options'],
  ['chat.db', 'power', 'options'],
  ['chat.db', { durabilty: 'power' }, 'durabilty'],
  ['chat.db', { durability: 'FULL' }, 'durability'],
  ['chat.db', { mustExist: 'yes' }, 'mustExist'],
  ['chat.db', { lockTimeoutMs: -1 }, 'lockTimeoutMs'],
  ['chat.db', { lockTimeoutMs: Number.NaN }, 'lockTimeoutMs'],
])('refuses the path %j with the options %j, naming %s', (path, options, option) => {
  expect(() => sqliteStore(path, options)).toThrow(
    expect.objectContaining({
      code: 'invalid_option',
      facts: { path: option },
      message: expect.stringContaining(option),
    }),
  );
});
