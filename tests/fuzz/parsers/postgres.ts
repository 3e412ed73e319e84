import { deepStrictEqual, doesNotMatch } from 'node:assert';
import { type Notice, readNotice, toPayload } from '../../../packages/store-postgres/src/notice.ts';
import { type Parser, textParser } from '../parser.ts';
import { toJson } from '../places.ts';

const sender = 'Zm9yIGEgc3Rv';
const NOTICES: readonly Notice[] = [
  { sender, ref: { owner: 'ann "the clerk" \\ 港', key: 'k3Jx9a' } },
  { sender, message: 'frames k3Jx9a On the quay ⚓\n' },
];
const PAYLOADS = NOTICES.map(toPayload);

/** No payload is refused, so the fault to look for is one that is taken for what it does not say. */
function hear(payload: string): void {
  const notice = readNotice(payload);
  if (!notice) return;
  deepStrictEqual(toPayload(notice), JSON.stringify(JSON.parse(payload)));
  // A listener may hand the session straight back to its store.
  if ('ref' in notice) for (const name of Object.values(notice.ref)) doesNotMatch(name, /[\0\p{Cs}]/u);
}

export const postgresParsers: readonly Parser[] = [
  textParser('the text of a PostgreSQL notification', PAYLOADS, hear),
  {
    name: 'the content of a PostgreSQL notification',
    samples: () => PAYLOADS.map((payload) => JSON.parse(payload)),
    refusals: [],
    cases: 150,
    start: () => ({ read: (parts) => hear(toJson(parts)) }),
  },
];
