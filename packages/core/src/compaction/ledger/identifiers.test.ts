import { describe, expect, it } from 'vitest';
import { round } from '../summary/fixtures/messages.ts';
import { identifiersOf } from './identifiers.ts';

const bytes = Buffer.from(Array.from({ length: 700 }, (_, index) => (index * index * 31 + index * 7) % 251));

const identifiersIn = (text) => identifiersOf({ role: 'user', parts: [{ type: 'text', text }] });

describe('identifiers in a text', () => {
  it.each([
    ['see src/app/main.ts:12:3.', ['src/app/main.ts', 'main.ts']],
    ['open C:\\temp\\new\\report.docx', ['C:\\temp\\new\\report.docx', 'report.docx']],
    ['请修改src/main.ts文件', ['src/main.ts', 'main.ts']],
    ['(https://example.com/a?b=1).', ['https://example.com/a?b=1']],
    ['mail ops+eu@example.com, please', ['ops+eu@example.com']],
    ['order ORD-20417 and booking OI5L9G', ['ORD-20417', 'OI5L9G']],
    ['getUser, user_id, HTTPServer and MAX_SIZE', ['getUser', 'user_id', 'HTTPServer', 'MAX_SIZE']],
    ['commit 9fceb02d0ae598e95dc970b74767f19372d61af8', ['9fceb02d0ae598e95dc970b74767f19372d61af8']],
    ['id 123e4567-e89b-12d3-a456-426614174000', ['123e4567-e89b-12d3-a456-426614174000']],
    ['edit .gitignore', ['.gitignore']],
    ['{"out":"done\\nuser_id"}', ['user_id']],
    ['rows.map(toRow).join(x); console.log(x)', ['toRow']],
    ['Plain words, and/or e.g. 3.14159 on the 22nd take 250ms.', []],
  ])('reads %s', (text, expected) => {
    expect([...identifiersIn(text)]).toEqual(expected);
  });

  it.each([
    ['bare', bytes.toString('base64')],
    ['for URLs', bytes.toString('base64url')],
    ['in a data URL', `data:image/png;base64,${bytes.toString('base64')}`],
    ['wrapped', bytes.toString('base64').replace(/.{76}/g, '$&\r\n')],
  ])('takes nothing from base64, %s', (_, encoded) => {
    expect([...identifiersIn(`${encoded} then fileName`)]).toEqual(['fileName']);
  });

  it('reads both ends of a huge text', () => {
    expect([...identifiersIn(`firstName ${'a/'.repeat(2_000_000)} lastName`)]).toEqual([
      'firstName',
      'lastName',
    ]);
  });
});

describe('identifiersOf', () => {
  const input = { edits: [{ new_text: 'one\ntwoWords' }], order: 4471203 };

  it.each([[input], [JSON.stringify(input)]])('reads argument values, not keys or escapes', (given) => {
    expect(identifiersOf(round('edit_file', given, '')[0])).toEqual(new Set(['twoWords', '4471203']));
  });

  it('reads tool output, and neither reasoning nor media', () => {
    const { parts } = round('read', {}, 'shownName')[1];
    const found = identifiersOf({
      role: 'user',
      parts: [
        ...parts,
        { type: 'reasoning', text: 'privateName', signature: 'signedName' },
        { type: 'media', kind: 'image', encoding: 'base64', source: 'aGVsbG8' },
      ],
    });
    expect([...found]).toEqual(['shownName']);
  });
});
