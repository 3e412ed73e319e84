import type { Part } from '@tierline/core';
import { type Fields, fieldsOf } from '../../shared/json.ts';
import type { Correct } from '../../shared/mending.ts';
import { type CallKind, kindOfCall, kindOfResult, resultKey } from './call-kinds.ts';
import { decodeRun } from './decode.ts';
import { decodeResult } from './decode-result.ts';
import { detachedRun } from './detach.ts';
import { asFunctionOutput, resultOfKind } from './encode-result.ts';
import { itemsOf } from './runs.ts';
import { trusted } from './unchanged.ts';

interface Pair {
  readonly kind: CallKind;
  /** Indexes into the history. */
  readonly run: number;
  readonly result: number;
}

/** The calls and results that differ in kind. */
function mismatches(history: readonly unknown[]): Pair[] {
  const calls = new Map<unknown, Omit<Pair, 'result'>>();
  const found: Pair[] = [];
  for (const [index, message] of history.entries()) {
    for (const item of itemsOf(message)) {
      const kind = kindOfCall(item);
      if (kind !== undefined) calls.set(item[kind.callKey], { kind, run: index });
    }
    const item = fieldsOf(message);
    const kind = kindOfResult(item);
    const call = kind && calls.get(item[resultKey(item)]);
    if (call !== undefined && call.kind !== kind) found.push({ ...call, result: index });
  }
  return found;
}

function withFunctionCalls(run: readonly Fields[], ids: ReadonlyMap<string, CallKind>): Fields[] {
  const parts = decodeRun(run, () => trusted).map(
    (part): Part => (part.type === 'call' && ids.has(part.id) ? { ...part, native: undefined } : part),
  );
  return detachedRun(parts, run);
}

/**
 * Gives each result its call's kind. They part ways when only one of them is shortened, or when the result was
 * logged in another format. Where the call's kind cannot hold the result, both become a function's.
 */
export function matchKinds(given: readonly unknown[], correct: Correct): unknown[] {
  const history = [...given];
  const resultAt = (index: number) => decodeResult(fieldsOf(history[index]), trusted);
  // Calls first: detaching a run may change the kind of its other calls too.
  const misfits = new Map<number, Map<string, CallKind>>();
  for (const { kind, run, result } of mismatches(history)) {
    const part = resultAt(result);
    if (resultOfKind(part, kind) === undefined)
      misfits.set(run, (misfits.get(run) ?? new Map()).set(part.id, kind));
  }
  for (const [run, calls] of misfits) {
    const items = withFunctionCalls(itemsOf(history[run]), calls);
    for (const kind of new Set(calls.values())) {
      history[run] = correct(
        `A ${kind.call} is sent as a function call, since its result has no form of its own kind.`,
        items,
      );
    }
  }
  for (const { kind, result } of mismatches(history)) {
    const part = resultAt(result);
    history[result] = correct(
      `A result is sent as a ${kind.result}, to match its call.`,
      resultOfKind(part, kind) ?? asFunctionOutput(part),
    );
  }
  return history;
}
