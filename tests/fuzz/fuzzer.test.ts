import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { Dice } from './dice.ts';
import { Fuzzer } from './fuzzer.ts';
import { placesIn, toJson } from './places.ts';
import { spoilJson } from './spoil-json.ts';

const faulty = new URL('faulty-parsers.ts', import.meta.url);
const order = (name) => ({ name, seed: 1, scale: 0.05 });

describe('the fuzzer', () => {
  const fuzzer = new Fuzzer(faulty, { heapMib: 128, silenceMs: 110_000 });
  afterAll(() => fuzzer.stop());

  it('passes a parser that refuses with its own code', async () => {
    const { refused, faults } = await fuzzer.run(order('sound'));
    expect(faults).toEqual([]);
    expect(refused).toBeGreaterThan(0);
  });

  it.each([
    ['throws', /^TypeError.*At seed 1, case \d/s],
    ['blames the store', /^TierlineError/],
    ['quotes at length', /quotes too much/],
    ['pollutes', /Every object now has the field polluted/],
    ['refuses all', /^Refused.\nAt the valid sample/],
    ['stores what it refuses', /A refusal changed the store/],
    ['rejects in the background', /^Its process died.*Nobody waits/s],
    ['eats memory', /^It ran out of memory.\nAt seed 1, case \d/],
  ])('fails one that %s', async (name, fault) => {
    expect((await fuzzer.run(order(name))).faults[0]).toMatch(fault);
  });

  it('fails one that spins', async () => {
    const impatient = new Fuzzer(faulty, { heapMib: 128, silenceMs: 1000 });
    onTestFinished(() => impatient.stop());
    expect((await impatient.run(order('spins'))).faults[0]).toMatch(/^It hung/);
  });
});

describe('generated JSON', () => {
  const sample = { role: 'user', content: [{ type: 'text', text: 'Hello', index: 0 }] };
  const generate = (seed) =>
    Array.from({ length: 400 }, (_, index) =>
      toJson(spoilJson(sample, placesIn(sample), new Dice(`${seed} ${index}`))),
    );

  it('depends only on the seed', () => {
    expect(generate(1)).toEqual(generate(1));
    expect(generate(2)).not.toEqual(generate(1));
  });

  it('has lone surrogates, inherited names, huge numbers and deep nesting', () => {
    const all = generate(1).join('\n');
    for (const piece of ['\\ud83d', '"__proto__":', '1e+308', '['.repeat(10_000)])
      expect(all.includes(piece), piece.slice(0, 20)).toBe(true);
  });
});
