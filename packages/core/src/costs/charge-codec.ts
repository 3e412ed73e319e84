import { makeId } from '../log/ids.ts';
import type { Charge, ChargePurpose } from './charge.ts';

/** What many charges have in common, stored once. */
export type Payee = readonly [model: string, purpose: ChargePurpose, estimated: boolean];

export type ChargeRecord = readonly [
  payee: number,
  at: number,
  pack: number,
  cost: number | null,
  input: number,
  output: number,
  cacheRead: number,
  cacheWrite: number,
];

export function toCharge(record: ChargeRecord, [model, purpose, estimated]: Payee, key: string): Charge {
  const [, at, pack, cost, inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens] = record;
  return {
    at: new Date(at),
    model,
    purpose,
    packId: pack === 0 ? undefined : makeId(key, 'pack', pack),
    usage: { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens },
    estimated,
    cost: cost ?? undefined,
  };
}
