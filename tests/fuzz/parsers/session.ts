import type { Session, Tierline } from '@tierline/core';
import { openaiChat } from '@tierline/providers/openai';
import { pixel } from '../../support/dialects.ts';
import { collect, type Parser } from '../parser.ts';
import { PROSE } from './prose.ts';
import { newSession, unlessTooLarge } from './stage.ts';

const CODE = 'export class Cart {\n  async total(tax: number): Promise<number> {\n    return 1;\n  }\n}\n';

interface Opened {
  readonly session: Session;
  readonly tierline: Tierline;
  /** Begins each of the session's ids, and stands for `KEY` in an input. */
  readonly key: string;
}

/** A call on a session that holds a few messages, a file and a memory. */
function onSession(
  parser: Omit<Parser, 'start' | 'samples'> & { readonly samples: readonly unknown[] },
  read: (input: any, opened: Opened) => unknown,
): Parser {
  return {
    ...parser,
    samples: () => parser.samples,
    async start() {
      const { session, tierline, ...stage } = await newSession();
      const [first] = await session.append(PROSE.map((content) => ({ role: 'user', name: 'Ada', content })));
      await tierline.project('shop').addFiles([{ path: 'src/cart.ts', content: CODE }]);
      await session.memories.add('Ada prefers tabs.');
      const key = first?.id.split('.')[0] ?? '';
      return { ...stage, read: (input) => read(input, { session, tierline, key }) };
    },
  };
}

async function digest(session: Session): Promise<void> {
  const request = {
    model: 'gpt-5',
    messages: [{ role: 'user' as const, content: 'What about parseOrder?' }],
  };
  await session.flashSave();
  await session.prepare(openaiChat, request, { history: 'new', budget: 2000 }).catch(unlessTooLarge);
  await collect(session.export({ format: 'markdown' }));
}

export const sessionParsers: readonly Parser[] = [
  onSession(
    {
      name: 'appended items',
      samples: [
        [
          { role: 'user', name: 'Ada', content: 'Hello', pinned: true },
          {
            role: 'assistant',
            content: [
              { type: 'text', text: 'A picture.' },
              { type: 'image', url: `data:image/png;base64,${pixel}` },
            ],
          },
        ],
      ],
      refusals: ['invalid_message', 'limit_exceeded', 'budget_too_small'],
      cases: 60,
    },
    (items, { session }) => session.append(items),
  ),
  onSession(
    { name: 'message text, from log to recall', samples: PROSE, refusals: [], cases: 30 },
    async (content, { session }) => {
      await session.append([
        { role: 'assistant', content },
        { role: 'user', content },
        { role: 'assistant', content: 'Noted.' },
        { role: 'user', content: 'Go on.' },
      ]);
      await digest(session);
    },
  ),
  onSession(
    {
      name: 'search queries',
      samples: [
        'What did Ada say about "parseOrder" in src/cart.ts between March 3, 2026 and 2 weeks ago?',
        'where is Cart.total defined, in TypeScript, on 2026-01-01 or in May 2025 请检查',
      ],
      refusals: [],
      cases: 80,
    },
    (query, { session }) => session.search(query),
  ),
  onSession(
    {
      name: 'slash commands',
      samples: ['/compact --force —fast', '/save-progress "before the move"'],
      refusals: [],
      cases: 60,
    },
    (line, { session }) => session.command(line),
  ),
  onSession(
    {
      name: 'ids',
      samples: ['KEY.1', 'KEY.2'],
      refusals: ['not_found', 'invalid_option'],
      cases: 40,
    },
    (id, { session, key }) => session.pin(id.replace('KEY', key)),
  ),
  onSession(
    {
      name: 'cursors of updates',
      samples: ['KEY.1.0.0.0.0.0.1.a.b.c.d'],
      refusals: ['invalid_option'],
      cases: 40,
    },
    (cursor, { session, key }) => session.updates(cursor.replace('KEY', key)),
  ),
  onSession(
    {
      name: "arguments of Tierline's tools",
      samples: [
        { name: 'tierline_search', input: { query: 'refund' } },
        { name: 'tierline_expand', input: { ref: '#1', offset: 5 } },
        { name: 'tierline_read_file', input: { path: 'src/cart.ts', line: 2, offset: 0 } },
        { name: 'tierline_remember', input: '{"text":"Use pnpm.","scope":"project"}' },
      ],
      refusals: ['invalid_option'],
      cases: 100,
    },
    (call, { session }) => session.runTool(call),
  ),
  onSession(
    {
      name: 'project files',
      samples: [[{ path: 'src/a.ts', content: CODE, stamp: '1' }], [{ path: 'a.md', content: PROSE[0] }]],
      refusals: ['invalid_option', 'limit_exceeded'],
      cases: 50,
    },
    (files, { tierline }) => tierline.project('shop').addFiles(files),
  ),
];
