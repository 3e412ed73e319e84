import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { readEnvFile } from './env-file.ts';

const folder = mkdtempSync(join(tmpdir(), 'tierline-env-'));
afterAll(() => rmSync(folder, { recursive: true }));

it.each<[string, string | Buffer]>([
  ['no last line ending', 'A=k-1\nB=http://h/v1?a=b'],
  ['a byte order mark and CRLF', '\uFEFFA=k-1\r\nB=http://h/v1?a=b\r\n'],
  ["PowerShell's UTF-16", Buffer.from('\uFEFFA=k-1\r\nB=http://h/v1?a=b\r\n', 'utf16le')],
  ['quotes', 'A="k-1"\nB=\'http://h/v1?a=b\''],
  ['comments', '# A=old\nA=k-1 # mine\nB="http://h/v1?a=b" # "ours"\n#B=old'],
  ['export and spaces', '  export A = k-1  \n\n\tB=\t"http://h/v1?a=b"\t\n'],
  ['a stray word and an empty value', 'keys\nA=k-1\nC=\nB=http://h/v1?a=b'],
  ['a repeat', 'A=old\nA=k-1\nB=http://h/v1?a=b'],
])('reads a file with %s', async (_, content) => {
  writeFileSync(join(folder, '.env'), content);
  expect(await readEnvFile(join(folder, '.env'))).toEqual({ A: 'k-1', B: 'http://h/v1?a=b' });
});

it('takes a missing file, or a folder of that name, for an empty one', async () => {
  mkdirSync(join(folder, 'python'));
  expect([await readEnvFile(join(folder, 'none')), await readEnvFile(join(folder, 'python'))]).toEqual([
    {},
    {},
  ]);
});
