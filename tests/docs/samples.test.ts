import { beforeAll, expect, it } from 'vitest';
import { compileSamples } from './compile.ts';
import { pages, readPage, tokensOf } from './pages.ts';

const samples = pages.flatMap((page) =>
  tokensOf(readPage(page))
    .filter((token) => token.type === 'code' && /^(tsx?|typescript)\b/.test(token.lang ?? ''))
    .map((token: any, index) => ({
      page,
      number: index + 1,
      code: token.text,
      isJsx: token.lang.startsWith('tsx'),
    })),
);

const faulty = [
  { code: `import { nothing } from 'tierline';`, error: 'no exported member' },
  { code: `import { sqlStore } from 'tierline/store-sql';`, error: 'Cannot find module' },
  { code: 'await session.prepare(openaiChat, { model, messages });', error: 'not assignable' },
  { code: 'const id: string = (await session.append([]))[0].id;', error: 'possibly' },
  { code: 'console.log(reply);', error: 'Cannot find name' },
  {
    code: `import { TierlineProvider } from 'tierline/react'; <TierlineProvider />;`,
    isJsx: true,
    error: `'source' is missing`,
  },
];

let errorsOf;
beforeAll(() => {
  errorsOf = compileSamples([...samples, ...faulty]);
});

it('finds the samples', () => {
  expect(samples.map(({ page }) => page)).toContain('README.md');
});

it.each(samples.map((sample) => [sample.page, sample.number, sample] as const))(
  '%s: sample %i compiles',
  (_, __, sample) => {
    expect(errorsOf(sample)).toEqual([]);
  },
);

it.each(faulty)('refuses $code', ({ error, ...sample }) => {
  expect(errorsOf(sample).join('\n')).toContain(error);
});
