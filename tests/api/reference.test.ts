import { readFileSync } from 'node:fs';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { resolveConfig } from '../../packages/core/src/config.ts';
import { umbrellaEntryPoints } from '../../scripts/entry-points.ts';

// The reference pages against api/, which report.test.ts holds to the code.

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const found = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), ([, name]) => name!);
const sorted = (names: string[]) => [...new Set(names)].sort();
const namesIn = (cell: string) => found(cell, /`(\w[\w.]*)[^`]*`/g);

/** The rows of the tables under a heading of the second level, or under its subheadings. */
function rowsOf(page: string, heading: string, { deep = false } = {}): string[][] {
  const tokens: any[] = marked.lexer(read(`docs/${page}.md`));
  const start = tokens.findIndex(({ depth, text }) => depth === 2 && text === heading);
  expect(start, `${page}.md has the heading ${heading}`).not.toBe(-1);
  const end = tokens.findIndex(({ depth }, at) => at > start && (deep ? depth === 2 : depth >= 2));
  const rows = tokens.slice(start, end < 0 ? undefined : end).flatMap((token) => token.rows ?? []);
  return rows.map((row) => row.map(({ text }) => text));
}

const listed = (page: string, heading: string) =>
  sorted(rowsOf(page, heading).flatMap(([first]) => namesIn(first!)));

const core = read('api/core.api.md');
const codesOf = (report: string, type: string) =>
  found(report.match(new RegExp(`type ${type} =[^;]+`))![0], /'(\w+)'/g);

function membersOf(type: string): string[] {
  const [, bases = '', body] = core.match(
    new RegExp(`interface ${type}(?: extends (.+?))? \\{\\n([^]*?)^\\}`, 'm'),
  )!;
  return [...found(body!, /^ {4}(?:readonly )?(\w+)/gm), ...found(bases, /(\w+)/g).flatMap(membersOf)];
}

describe('api.md', () => {
  test.each(umbrellaEntryPoints)('lists what $specifier exports', ({ specifier, folder, source }) => {
    const subpath = source.match(/src\/(.+)\/index/)?.[1];
    const report = read(`api/${subpath ? `${folder}-${subpath}` : folder}.api.md`);
    const rows = rowsOf('api', 'Entry points').filter(([from]) => from === `\`${specifier}\``);
    expect(sorted(rows.flatMap(([, names]) => namesIn(names!)))).toEqual(
      sorted(found(report, /^export (?:function|const|class) (\w+)/gm)),
    );
  });

  test.each([
    ['Tierline', 'Tierline'],
    ['Session', 'Session'],
    ['Events', 'EventDetails'],
  ])('lists the members under %s', (heading, type) => {
    expect(listed('api', heading)).toEqual(sorted(membersOf(type)));
  });
});

describe('errors.md', () => {
  test('lists each code once, with its status', () => {
    const http = read('api/http.md');
    const codes = [...codesOf(core, 'ErrorCode'), ...codesOf(read('api/client.api.md'), 'ClientErrorCode')];
    const statusOf = (code: string) => http.match(new RegExp(`^- \`${code}\`: (\\d+)$`, 'm'))?.[1] ?? '';
    const rows = rowsOf('errors', 'Errors', { deep: true });
    expect(rows.map((row) => `${row[0]} ${row.at(-1)}`).sort()).toEqual(
      codes.map((code) => `\`${code}\` ${statusOf(code)}`).sort(),
    );
    expect(codes).toEqual(expect.arrayContaining(found(http, /^- `(\w+)`: \d+$/gm)));
  });

  test('lists each warning', () => {
    expect(listed('errors', 'Warnings')).toEqual(sorted(codesOf(core, 'WarningCode')));
  });
});

describe('defaults.md', () => {
  const GROUPS = {
    checkpoints: 'CheckpointPolicy',
    compaction: 'CompactionOptions',
    limits: 'LimitOptions',
    scoring: 'ScoringOptions',
    spending: 'SpendingOptions',
  };
  const UNITS = { days: 86_400_000, MiB: 2 ** 20, GiB: 2 ** 30 };
  const config = resolveConfig({});

  function parsed(shown: string): unknown {
    const [, digits, unit] = shown.match(/^([\d,.]+)(?: (\w+))?$/) ?? [];
    if (digits) return Number(digits.replaceAll(',', '')) * (unit ? UNITS[unit] : 1);
    return { '`true`': true, '`false`': false }[shown];
  }

  test.each([
    ['`createTierline`', 'TierlineOptions'],
    ['`tierline.session`', 'OpenOptions'],
    ['`session.prepare`', 'PrepareOptions'],
  ])('lists the options of %s', (heading, type) => {
    const paths = membersOf(type).flatMap((name) =>
      GROUPS[name] ? membersOf(GROUPS[name]).map((inner) => `${name}.${inner}`) : name,
    );
    expect(listed('defaults', heading)).toEqual(sorted(paths));
  });

  test("gives the engine's own numbers and switches", () => {
    const { profiles: _, ...others } = config;
    const shown = rowsOf('defaults', '`createTierline`').flatMap(([names, values]) => {
      if (names === '`scoring.weights`')
        return values!.split(', ').map((pair) => `scoring.weights.${pair}`.split(' '));
      return namesIn(names!).map((name, at) => [name, values!.split(', ')[at] ?? '']);
    });
    const leaves = (value: any, path: string): [string, unknown][] =>
      typeof value === 'object'
        ? Object.entries(value).flatMap(([key, inner]) => leaves(inner, path ? `${path}.${key}` : key))
        : [[path, value]];
    const plain = ([, value]) => typeof value === 'number' || typeof value === 'boolean';
    expect(Object.fromEntries(shown.map(([name, text]) => [name, parsed(text!)]).filter(plain))).toEqual(
      Object.fromEntries(leaves(others, '').filter(plain)),
    );
  });

  test("gives the profiles' allowances", () => {
    const shown = rowsOf('defaults', 'Profiles').map(([name, , output, recall]) => [
      namesIn(name!)[0],
      { outputTokens: parsed(output!), recallTokens: parsed(recall!) },
    ]);
    expect(Object.fromEntries(shown)).toEqual(config.profiles);
  });
});
