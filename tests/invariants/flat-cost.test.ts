import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { App, setups } from '../support/app.ts';
import { openai } from '../support/dialects.ts';
import { forAll } from '../support/for-all.ts';
import { assistant, chat, labelled, rounds, times, user } from '../support/script.ts';

const measures = ['calls', 'recordsRead', 'bytesRead', 'recordsWritten', 'bytesWritten', 'charactersCounted'];

/** Adds up what passes through the store and the tokenizer. */
function newMeter() {
  const total: any = Object.fromEntries(measures.map((measure) => [measure, 0]));
  const around = async (method, args, proceed) => {
    const answer = await proceed();
    total.calls++;
    total.bytesRead += JSON.stringify(answer ?? '').length;
    if (Array.isArray(answer)) total.recordsRead += answer.length;
    if (method === 'commit') {
      total.recordsWritten += args[1].records.length;
      total.bytesWritten += JSON.stringify(args[1]).length;
    }
    return answer;
  };
  const count = (text) => {
    total.charactersCounted += text.length;
    return Math.ceil(text.length / 4);
  };
  const costOf = async (work) => {
    const before = { ...total };
    await work();
    return Object.fromEntries(measures.map((measure) => [measure, total[measure] - before[measure]]));
  };
  return { around, tokenizer: { name: 'quarters', count }, costOf };
}

function expectFlat(late, early, what) {
  for (const measure of measures) {
    expect(late[measure], `${measure} of ${what}`).toBeLessThanOrEqual(1.5 * early[measure] + 10);
  }
}

describe.each(setups)('$title', (setup) => {
  const traffic = fc.record({
    budget: fc.integer({ min: 2000, max: 4000 }),
    tokens: fc.integer({ min: 20, max: 60 }),
    toolRounds: fc.nat(2),
  });

  // A search reads the newest postings of each word, and a short history has fewer than that.
  const sizes = [
    { recall: false, first: 5, more: 130 },
    ...(setup.dialect === openai ? [{ recall: true, first: 40, more: 160 }] : []),
  ];

  it.each(sizes)(
    'spends no more on a turn, or on opening the session, after far more history (recall: $recall)',
    ({ recall, first, more }) =>
      forAll(traffic, 1, async ({ budget, tokens, toolRounds }) => {
        const { costOf, ...metered } = newMeter();
        // So that the list of checkpoints is already full when the early costs are taken.
        const app = new App(setup, { budget, checkpoints: { max: 3 }, ...metered });
        let label = 10_000;
        const turn = () => {
          label += 10;
          return [
            assistant(labelled(label, tokens)),
            user(labelled(label + 1, tokens)),
            ...rounds(toolRounds, tokens, label + 2),
          ];
        };
        const grow = (batches) => async () => {
          for (let batch = 0; batch < batches; batch++)
            await app.send(times(20, turn), { history: 'new', recall });
        };
        const turns = () => app.talk(times(60, turn), { recall });
        // Spread over a compaction cycle, because the view grows and shrinks within one.
        const coldTurns = async () => {
          for (let index = 0; index < 25; index++) {
            await app.restart();
            await app.talk(turn(), { recall });
            await app.session.status();
          }
        };
        await app.start();
        try {
          const { added } = await app.send(chat(2).slice(0, 3));
          await app.session.pin(added[2]!.id);
          await grow(first)();
          const early = [await costOf(grow(5)), await costOf(turns), await costOf(coldTurns)];
          await grow(more)();
          const late = [await costOf(grow(5)), await costOf(turns), await costOf(coldTurns)];
          for (const [index, what] of ['a batch', 'a turn', 'a first turn'].entries())
            expectFlat(late[index], early[index], what);
        } finally {
          await app.stop();
        }
      }),
  );

  it('stores a pack in a small part of the size of its request', async () => {
    const { costOf, ...metered } = newMeter();
    const app = new App(setup, { budget: 50_000, ...metered });
    await app.start();
    const instructions = { system: labelled(1, 2000), tools: [labelled(2, 2000)] };
    const { request } = await app.send([...chat(150), user('Go on')], instructions);
    const { bytesWritten } = await costOf(() => app.talk([assistant('Yes'), user('More')], instructions));
    await app.stop();
    expect(bytesWritten).toBeLessThan(JSON.stringify(request).length / 20);
  });
});
