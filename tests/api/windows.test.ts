import { geminiContents } from '@tierline/providers/gemini';
import { openaiResponses } from '@tierline/providers/openai';
import { memoryStore } from '@tierline/store-memory';
import { describe, expect, it } from 'vitest';
import { open } from './chat.ts';

const formats: any[] = [
  {
    format: openaiResponses,
    request: (input) => ({ model: 'gpt-5', input }),
    user: (content) => ({ role: 'user', content }),
    piece: (content) => ({ role: 'assistant', content }),
  },
  {
    format: geminiContents,
    request: (contents) => ({ model: 'gemini-2.5-flash', contents }),
    user: (text) => ({ role: 'user', parts: [{ text }] }),
    piece: (text) => ({ role: 'model', parts: [{ text }] }),
  },
];

describe.each(formats)('$format.name', ({ format, request, user, piece }) => {
  it.each([0, 1].flatMap((opener) => [6, 7, 8, 9, 10, 11].map((last) => [last, opener])))(
    'follows a host that sends its last %i entries and %i openers, wherever that cuts a reply',
    async (last, opener) => {
      const { session, events } = await open({}, { budget: 50_000 });
      const all: unknown[] = [];
      for (let turn = 0; turn < 8; turn++) {
        all.push(user(`Question ${turn}`));
        const sent = all.filter((_, at) => at < opener || at >= all.length - last);
        await session.prepare(format, request(sent));
        all.push(...['First', 'Second', 'Third'].map((word) => piece(`${word} part ${turn}`)));
      }
      expect(await session.history(format)).toEqual(all.slice(0, -3));
      expect([events.branch, events.warning]).toEqual([[], []]);
    },
  );

  it.each([5, 7, 9])(
    'knows replies in a row after %i messages, in a process that has just started',
    async (count) => {
      const store = memoryStore();
      const { session } = await open({ store }, { budget: 50_000 });
      const opening = Array.from({ length: count }, (_, at) =>
        (at % 2 === 0 ? user : piece)(`Message ${at}`),
      );
      for (const news of [opening, [piece('First')], [piece('Second')], [user('And?')]])
        await session.prepare(format, request(news), { history: 'new' });

      const restarted = await open({ store }, { budget: 50_000 });
      const all = [...(await session.history(format)), piece('That is all.'), user('Thanks.')];
      const { added } = await restarted.session.prepare(format, request(all), { history: 'replace' });
      expect([added.length, restarted.events.branch]).toEqual([2, []]);
    },
  );
});
