import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { setups } from '../support/app.ts';
import { forAll } from '../support/for-all.ts';
import { play } from '../support/play.ts';
import { collect } from '../support/prompt.ts';
import { movesOf, scenarios, sound, workableBudgets } from '../support/scenarios.ts';
import { labelsIn } from '../support/script.ts';
import { validateRequest } from '../support/validate.ts';

const cases = fc.record({
  scenario: scenarios({
    ...sound,
    budget: workableBudgets,
    moves: movesOf(
      'retry',
      'restart',
      'crash',
      'edit',
      'rewind',
      'pin',
      'compact',
      'state',
      'system',
      'switch',
      'switch',
      'delete',
      'replace',
    ),
  }),
  at: fc.integer({ min: 1, max: 12 }),
  every: fc.integer({ min: 3, max: 9 }),
  pick: fc.nat(100),
});

describe.each(setups)('$title', (setup) => {
  it('keeps an erased item out of every later request and out of the store, and loses nothing else', () =>
    forAll(cases, 8, async ({ scenario, at, every, pick }) => {
      const gone = new Set<string>();
      const isClean = (value: unknown): boolean => !labelsIn(value).some((label) => gone.has(label));
      const sent: { id: string; json: string; erasures: number }[] = [];
      await play(setup, scenario, {
        async sent({ pack, request, formatName }, host) {
          expect(labelsIn(request).filter((label) => gone.has(label))).toEqual([]);
          expect(validateRequest(formatName, request)).toEqual([]);
          expect(pack.tokens).toBeLessThanOrEqual(scenario.budget);
          sent.push({ id: pack.id, json: JSON.stringify(request), erasures: gone.size });
          if (sent.length < at || (sent.length - at) % every !== 0) return;
          const before = await collect(host.session.items());
          const candidates = before.filter(({ message }) => labelsIn(message).length > 0);
          const item = candidates[pick % candidates.length];
          if (!item) return;
          await host.session.erase(item.id);
          for (const label of labelsIn(item.message)) gone.add(label);
          const others = (items) => items.filter(({ id }) => id !== item.id).map(({ message }) => message);
          expect(others(await collect(host.session.items()))).toEqual(others(before));
        },
        async done(host) {
          await host.restart();
          expect(labelsIn(await host.disk.contents()).filter((label) => gone.has(label))).toEqual([]);
          for (const { id, json, erasures } of sent) {
            const replayed = await host.tierline.replay(id).then(JSON.stringify, ({ code }) => code);
            if (erasures === gone.size) expect(replayed).toBe(json);
            else expect(isClean(json) ? [json, 'erased'] : ['erased']).toContain(replayed);
            expect(isClean((await host.tierline.pack(id)).items)).toBe(true);
          }
        },
      });
    }));
});
