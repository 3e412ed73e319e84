import { TierlineError } from '@tierline/core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { clientsOf } from '../support/mock/clients.ts';
import { collect } from '../support/prompt.ts';
import { apiKey, everything, openTraced } from '../support/traced.ts';
import { vendors } from './vendors.ts';

const question = 'Where is my order?';
/** Never reached: a test ends the wait itself, once the server has fallen silent. */
const timeoutMs = 987_654;

async function timeOutWhen(isSilent: () => boolean) {
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  await vi.waitUntil(isSilent, 120_000);
  timers.mock.calls.findLast(([, ms]) => ms === timeoutMs)![0]();
}

const faults: any[] = [
  {
    title: 'a 429',
    behaviour: { fault: 'rate-limit', retryAfterSeconds: 7 },
    code: 'model_rate_limited',
    facts: { status: 429, retryAfterMs: 7000 },
    says: /retry after 7 s/,
  },
  { title: 'a 500', behaviour: { fault: 'server-error' }, facts: { status: 500 }, says: /error/i },
  {
    title: 'a 529 or 503',
    behaviour: { fault: 'overloaded' },
    facts: { status: expect.toBeOneOf([503, 529]) },
    says: /overloaded|at capacity/i,
  },
  {
    title: 'a 400',
    behaviour: { fault: 'bad-request' },
    code: 'model_rejected',
    facts: { status: 400 },
    says: /invalid (request|argument)/i,
  },
  { title: 'a wrong key', behaviour: { fault: 'wrong-key' }, code: 'model_auth', says: /\[redacted\]/ },
  {
    title: 'an unknown model',
    behaviour: { fault: 'unknown-model' },
    code: 'model_not_found',
    facts: { status: 404 },
    says: /was not found/,
  },
  { title: 'a dropped connection', behaviour: { fault: 'reset' }, says: /connection|fetch failed/i },
  { title: 'silence', behaviour: { fault: 'hang' }, facts: { timeoutMs }, says: /nothing for 987654 ms/ },
  { title: 'a stream that closes early', cut: 'end', says: /ended before/ },
  { title: 'a stream that drops', cut: 'reset', says: /unavailable/ },
  { title: 'an error event', cut: 'error', says: /overloaded|had an error/i },
  { title: 'a stream that stalls', cut: 'stall', facts: { timeoutMs }, says: /timed out/ },
];

describe.each(vendors.flatMap((vendor) => vendor.sdks.map((sdk) => ({ vendor, sdk }))))(
  '$vendor.name on $sdk',
  ({ vendor, sdk }) => {
    it.each(faults)('$title is a clear error that loses nothing and shows no key', async (fault) => {
      const { cut, code = 'model_outage', facts, says } = fault;
      const { behaviour = { text: 'Hello there.', cut: { after: vendor.halfway, how: cut } } } = fault;
      const { session, mock, said, traces } = await openTraced({
        script: ({ index }) => (index === 0 ? behaviour : {}),
      });
      const client = clientsOf(mock.url, apiKey)[sdk];
      const failing = vendor.chatModel(client, vendor.model, { timeoutMs: facts?.timeoutMs });
      let shown = '';
      const [, error] = await Promise.all([
        facts?.timeoutMs && timeOutWhen(() => (cut ? shown === 'Hello ' : mock.calls.length > 0)),
        session
          .ask(failing, { prompt: question, onText: (text) => (shown += text) })
          .catch((thrown) => thrown),
      ]);
      expect(TierlineError.is(error)).toBe(true);
      expect(error).toMatchObject({
        code,
        facts: { model: vendor.model, ...facts },
        message: expect.stringMatching(says),
      });

      const items = await collect(session.items());
      expect(error.facts.questionId).toBe(items[0]!.id);
      expect(await said()).toEqual([`user: ${question}`, ...(cut ? ['assistant: Hello '] : [])]);
      if (cut) expect(items[1]).toMatchObject({ id: error.facts.partialId, partial: true });

      const left = await traces();
      expect(mock.calls[0]!.key).toBe(apiKey);
      expect(left.files.join()).toContain(question);
      expect([left.lines.length, left.replays.length]).not.toContain(0);
      expect(everything([error, left])).not.toContain(apiKey);

      await session.ask(vendor.chatModel(client, vendor.model), { prompt: question });
      expect(await said()).toEqual([`user: ${question}`, 'assistant: Reply 2.']);
    });
  },
);
