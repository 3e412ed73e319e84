import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import GithubSlugger from 'github-slugger';
import { expect, it } from 'vitest';
import { pages, readPage, root, tokensOf } from './pages.ts';

const plainText = (token): string => token.tokens?.map(plainText).join('') ?? token.raw.replaceAll('`', '');

function anchorsOf(page: string): string[] {
  const slugger = new GithubSlugger();
  return tokensOf(readPage(page))
    .filter(({ type }) => type === 'heading')
    .map((heading) => slugger.slug(plainText(heading)));
}

function resolves(page: string, link: string): boolean {
  const [path, anchor] = link.split('#').map(decodeURIComponent);
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(join(root, target))) return false;
  return !anchor || !target.endsWith('.md') || anchorsOf(target).includes(anchor);
}

function brokenLinks(page: string, markdown: string): string[] {
  return tokensOf(markdown)
    .flatMap((token) => (token.type === 'link' || token.type === 'image' ? [token.href] : []))
    .filter((link) => !/^[a-z]+:/i.test(link) && !resolves(page, link));
}

it.each(pages)('%s links only to files and headings that exist', (page) => {
  expect(brokenLinks(page, readPage(page))).toEqual([]);
});

it("lists every page in the manual's index", () => {
  const listed = tokensOf(readPage('docs/README.md')).flatMap((token) =>
    token.type === 'link' ? [`docs/${token.href}`] : [],
  );
  expect(pages.filter((page) => page.startsWith('docs/') && !listed.includes(page))).toEqual([
    'docs/README.md',
  ]);
});

it('tells broken links from good ones', () => {
  const markdown = '[a](#replay) [b](#none) [c](../LICENSE)\n\n| x |\n|---|\n| [d](none.md) `[e](code.md)` |';
  expect(brokenLinks('docs/cli.md', markdown)).toEqual(['#none', 'none.md']);
});
