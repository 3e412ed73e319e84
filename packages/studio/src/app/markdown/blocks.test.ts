import { describe, expect, it } from 'vitest';
import { blocksOf } from './blocks.ts';

const formsOf = (text: string) => blocksOf(text).map(({ form }) => form);
const paragraph = `${'Some **bold** words, a [link](https://example.com) and `snake_case` code. '.repeat(4)}\n\n`;

describe('blocksOf', () => {
  it('parses all of a long and ordinary answer, and loses no character', () => {
    const table = `| a | b |\n|---|---|\n${'| `x` | 2 |\n'.repeat(60)}\n`;
    const text = `${paragraph.repeat(40)}${table}\`\`\`ts\n${'a[0] *= b[1];\n\n'.repeat(400)}\`\`\`\n${'- **a** b\n'.repeat(100)}`;
    expect(new Set(formsOf(text))).toEqual(new Set(['rich']));
    expect(
      blocksOf(text)
        .map(({ source }) => source)
        .join('\n'),
    ).toBe(text);
  });

  it('keeps the finished blocks of a reply as it grows', () => {
    const before = blocksOf(paragraph.repeat(20)).slice(0, -1);
    expect(before.length).toBeGreaterThan(1);
    expect(blocksOf(paragraph.repeat(21)).slice(0, before.length)).toEqual(before);
  });

  it('splits neither a list, a fence that holds a fence, nor a reference from its definition', () => {
    expect(blocksOf(`1. ${paragraph}`.repeat(20))).toHaveLength(1);
    expect(blocksOf('````md\n```js\na\n```\n````')).toHaveLength(1);
    expect(blocksOf(`[a]\n\n${paragraph.repeat(20)}[a]: https://example.com`)).toHaveLength(1);
  });

  it.each([
    ['nested quotes', '>'.repeat(2000)],
    ['nested lists', `${'- '.repeat(1000)}a`],
    ['emphasis', '*_'.repeat(3000)],
    ['emphasis over lines', '*a _b\n'.repeat(900)],
    ['brackets', '![['.repeat(1000) + ']()'.repeat(1000)],
    ['addresses', 'www.a_'.repeat(2000)],
    ['a table of empty cells', `${'|a'.repeat(250)}\n${'|-'.repeat(250)}\n${'a\n'.repeat(600)}`],
    ['an address that ends in punctuation', `www.a.b${')'.repeat(15_000)}x`],
    ['a long list', '- a\n'.repeat(5000)],
    ['a megabyte', 'a'.repeat(1_000_000)],
  ])('leaves %s as plain text, and parses what follows', (_, text) => {
    expect(formsOf(`${text}\n\n${paragraph}`)).toEqual(['plain', 'rich']);
  });

  it('bounds the work of many blocks together', () => {
    const forms = formsOf('```\na\n```\n'.repeat(50_000));
    expect(forms.length).toBeLessThan(1000);
    expect(forms.at(-1)).toBe('plain');
  });

  it('does not highlight minified code, or a desert of blank lines', () => {
    expect(formsOf(`\`\`\`ts${'\n'.repeat(10_000)}`)).toEqual(['unlit']);
    expect(formsOf(`\`\`\`js\n${'a;'.repeat(1000)}\n\`\`\``)).toEqual(['unlit']);
  });
});
