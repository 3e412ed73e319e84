import { TierlineError } from '@tierline/core';
import { type Parser, textParser } from './parser.ts';

const SAMPLE = 'a valid text';

const refuse = (code: 'invalid_request' | 'store_failed', problem = 'No.'): never => {
  throw new TierlineError(code, problem, { fix: 'Give the sample.' });
};

/** It takes the sample, and meets any other text in its own way. */
const meeting = (name: string, read: (text: string) => unknown): Parser =>
  textParser(name, [SAMPLE], (text) => text === SAMPLE || read(text), ['invalid_request']);

const log: unknown[] = [];

/** For the tests of the fuzzer itself. All but the first have a fault. */
export const parsers: readonly Parser[] = [
  meeting('sound', () => refuse('invalid_request')),
  meeting('throws', (text) => (text as any).missing.field),
  meeting('blames the store', () => refuse('store_failed')),
  meeting('quotes at length', () => refuse('invalid_request', 'x'.repeat(20_000))),
  meeting('pollutes', () => Object.assign(Object.prototype, { polluted: true })),
  meeting('rejects in the background', () => void Promise.reject(new Error('Nobody waits for this.'))),
  meeting('spins', () => {
    for (;;);
  }),
  meeting('eats memory', () => {
    for (;;) log.push(new Array(100_000).fill(log));
  }),
  textParser('refuses all', [SAMPLE], () => refuse('invalid_request'), ['invalid_request']),
  {
    ...meeting('stores what it refuses', () => undefined),
    start: () => ({
      read: (text) => text === SAMPLE || (log.push(text) && refuse('invalid_request')),
      stored: async () => String(log.length),
    }),
  },
];
