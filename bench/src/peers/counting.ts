import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { o200kTokenizer } from '../../../packages/core/src/tokens/o200k.ts';
import { median, timed } from '../scale/timing.ts';
import { loadPeer } from './installed.ts';

export const TEXT_KINDS = ['prose', 'code', 'CJK'] as const;

export interface CountingRace {
  readonly who: 'tierline' | 'gpt-tokenizer';
  readonly kind: (typeof TEXT_KINDS)[number];
}

export interface Counted {
  readonly bytes: number;
  readonly tokens: number;
  readonly unseenMs: number;
  /** gpt-tokenizer remembers the pieces that it has merged. */
  readonly againMs: number;
}

interface GptTokenizer {
  countTokens(text: string, options: object): number;
}

const PASSAGE_CHARS = 1000;
const REPEATS = 5;

function filesIn(folder: string, name: RegExp): string {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => name.test(path));
  return paths
    .sort()
    .map((path) => readFileSync(join(folder, path), 'utf8'))
    .join('\n');
}

function translations(language: string): string[] {
  const path = `node_modules/typescript/lib/${language}/diagnosticMessages.generated.json`;
  return Object.values(JSON.parse(readFileSync(path, 'utf8')));
}

const TEXTS: Readonly<Record<CountingRace['kind'], () => string>> = {
  prose: () => filesIn('docs', /\.md$/),
  code: () => filesIn('packages/core/src', /\.ts$/),
  CJK: () => ['zh-cn', 'ja', 'ko'].flatMap(translations).join('\n'),
};

async function counterOf(who: CountingRace['who']): Promise<(text: string) => number> {
  if (who === 'tierline') return o200kTokenizer.count;
  const { countTokens } = await loadPeer<GptTokenizer>('gpt-tokenizer/encoding/o200k_base');
  const options = { disallowedSpecial: new Set() };
  return (text) => countTokens(text, options);
}

/** Every other passage loads the tables, warms the compiler and fills any cache. The rest are timed. */
export async function countText({ who, kind }: CountingRace): Promise<Counted> {
  const count = await counterOf(who);
  const passages = TEXTS[kind]().match(new RegExp(`.{1,${PASSAGE_CHARS}}`, 'gsu')) ?? [];
  const half = (parity: number): string[] => passages.filter((_, index) => index % 2 === parity);
  const total = (texts: readonly string[]): number => texts.reduce((sum, text) => sum + count(text), 0);
  const [warming, measured] = [half(0), half(1)];
  for (let round = 0; round < REPEATS; round++) total(warming);
  const [unseenMs, tokens] = await timed(() => total(measured));
  const again: number[] = [];
  while (again.length < REPEATS) again.push((await timed(() => total(measured)))[0]);
  return { bytes: Buffer.byteLength(measured.join('')), tokens, unseenMs, againMs: median(again) };
}
