import { type Remote, type Session, type Tierline, TierlineError } from '@tierline/core';
import { once } from '../../../packages/core/src/once.ts';
import { nextChecksum } from '../../../packages/core/src/transfer/export-format.ts';
import { openai } from '../../support/dialects.ts';
import { collect, type Parser } from '../parser.ts';
import { toJson } from '../places.ts';
import { newSession, newStage, unlessTooLarge } from './stage.ts';
import { answerIn, question, requestsIn } from './wire-samples.ts';

const { format } = openai;
const IMPORT_REFUSALS = ['export_damaged', 'export_truncated', 'export_too_new', 'limit_exceeded'] as const;
const SYNC_REFUSALS = ['invalid_message', 'limit_exceeded', 'invalid_option', 'conflict'] as const;

/** A session with a record of every kind. */
const lived = once(async () => {
  const { session, tierline } = await newSession();
  const project = tierline.project('shop');
  await project.addFiles([{ path: 'crates.md', content: '# Crates\n\nThey are on the quay.\n' }]);
  await session.memories.add('The crate is red.');
  await session.journal.write([{ key: 'note', value: { seen: true } }]);
  const { added } = await session.prepare(format, requestsIn(openai)[0]);
  await session.record(format, answerIn(openai).reply);
  await session.pin(added[0]?.id ?? '');
  await session.pinFile('crates.md');
  await session.append({ role: 'user', content: 'The crane lifts crate ORD-20417 today. '.repeat(20) });
  await session.append({ role: 'user', content: 'Go on.' });
  await session.flashSave();
  await session.prepare(format, question(openai), { history: 'new', state: 'It rains.' });
  await session.checkpoint();
  await session.rename('Crates');
  return { session, tierline };
});

const exported = once(async () => (await collect((await lived()).session.export())).join(''));

/** With the checksum that the entries now have, so that the reader gets past it. */
export function sealed(entries: unknown): string {
  const lines = (Array.isArray(entries) ? entries : [entries]).map(toJson);
  const checksum = lines.reduce((sum, line) => nextChecksum(sum, line), '');
  return `[${[...lines, toJson({ checksum })].join(',\n')}]`;
}

async function readAll(session: Session, tierline: Tierline): Promise<void> {
  await session.info();
  await session.status();
  await session.costs();
  await session.compactions();
  await session.memories.list();
  await session.search('crate');
  await collect(session.charges());
  await collect(session.changes());
  for (const { id } of await collect(session.packs())) await tierline.replay(id);
  await collect(session.export({ format: 'markdown' }));
  await session.prepare(format, question(openai), { history: 'new' }).catch(unlessTooLarge);
  for (const { id } of await session.checkpoints()) await session.restore(id);
}

/** Records can each be sound and still disagree. That shows when one is read, as it does in a damaged store. */
function unlessDamaged(error: unknown): void {
  if (!TierlineError.is(error, 'store_damaged')) throw error;
}

async function useAll(tierline: Tierline): Promise<void> {
  for (const { id, agent } of (await tierline.sessions()).sessions)
    await readAll(await tierline.session(id, { agent }), tierline);
}

function arriving(
  parser: Omit<Parser, 'start'>,
  read: (input: any, tierline: Tierline) => unknown,
  use = useAll,
): Parser {
  return {
    ...parser,
    start() {
      const { tierline, ...stage } = newStage();
      return { ...stage, read: (input) => read(input, tierline), use: () => use(tierline) };
    },
  };
}

const asSent = (value: unknown): any => JSON.parse(JSON.stringify(value));

/** What a device sends to an empty server, and what another then gets from it. */
const traffic = once(async () => {
  const real = newStage().tierline.asRemote();
  const seen = { push: [] as unknown[], pull: [] as unknown[] };
  const remote: Remote = {
    ...real,
    push(request) {
      seen.push.push(asSent(request));
      return real.push(request);
    },
  };
  await (await lived()).session.sync(remote);
  const after = { item: 0, memory: 0, erasure: 0 };
  seen.pull.push(asSent(await real.pull({ protocol: 1, id: 'chat', agent: '', anchor: 0, after })));
  return seen;
});

export const transferParsers: readonly Parser[] = [
  arriving(
    {
      name: 'the text of an export',
      samples: async () => [await exported()],
      refusals: IMPORT_REFUSALS,
      cases: 80,
    },
    (text, tierline) => tierline.import(text),
  ),
  arriving(
    {
      name: 'the entries of an export',
      samples: async () => [JSON.parse(await exported()).slice(0, -1)],
      refusals: [...IMPORT_REFUSALS, 'conflict'],
      cases: 120,
    },
    (entries, tierline) => tierline.import(sealed(entries)),
    (tierline) => useAll(tierline).catch(unlessDamaged),
  ),
  arriving(
    {
      name: 'sync pushes',
      samples: async () => (await traffic()).push,
      refusals: [...SYNC_REFUSALS, 'invalid_request'],
      cases: 80,
    },
    (request, tierline) => tierline.asRemote().push(request),
  ),
  {
    name: 'answers to a sync pull',
    samples: async () => (await traffic()).pull,
    refusals: [...SYNC_REFUSALS, 'invalid_reply', 'invalid_request'],
    cases: 60,
    async start() {
      // A sync that fails keeps the pages that it had taken, so the store may change.
      const { session, tierline, end } = await newSession();
      const answering = (answer: unknown): Remote => {
        const give = async (): Promise<unknown> => answer;
        return { id: 'remote', list: give, pull: give, push: give };
      };
      return {
        read: (answer) => session.sync(answering(answer), { direction: 'pull' }),
        use: () => useAll(tierline),
        end,
      };
    },
  },
];
