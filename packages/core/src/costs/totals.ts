import { parseStored } from '../log/state.ts';
import type { Tally } from '../ports/store.ts';
import type { Charge, ChargePurpose, Costs, Spend, Total } from './charge.ts';
import { toNanodollar } from './price.ts';

/** Stored by position, so it only ever grows at the end. */
const FIELDS = [
  'calls',
  'unpricedCalls',
  'inputTokens',
  'outputTokens',
  'cacheReadTokens',
  'cacheWriteTokens',
  'cost',
] as const;
const SCOPE_PREFIX = 'spend:';

export function totalOf({ model, purpose, usage, cost }: Charge): Total {
  const spend: Spend = { ...usage, calls: 1, unpricedCalls: cost === undefined ? 1 : 0, cost: cost ?? 0 };
  return [model, purpose, FIELDS.map((field) => spend[field])];
}

function sum(totals: readonly Total[]): number[] {
  return FIELDS.map((field, at) => {
    const amount = totals.reduce((all, [, , amounts]) => all + (amounts[at] ?? 0), 0);
    return field === 'cost' ? toNanodollar(amount) : amount;
  });
}

export function addTotal(totals: readonly Total[], added: Total): Total[] {
  const isSame = ([model, purpose]: Total): boolean => model === added[0] && purpose === added[1];
  return [
    ...totals.filter((total) => !isSame(total)),
    [added[0], added[1], sum([...totals.filter(isSame), added])],
  ];
}

export function spendOf(totals: readonly Total[]): Spend {
  const amounts = sum(totals);
  return Object.fromEntries(FIELDS.map((field, at) => [field, amounts[at]])) as Record<keyof Spend, number>;
}

export function toCosts(totals: readonly Total[]): Costs {
  const models = [...new Set(totals.map(([model]) => model))].sort();
  const of = (at: 0 | 1, value: string): Spend => spendOf(totals.filter((total) => total[at] === value));
  return {
    ...spendOf(totals),
    byModel: Object.fromEntries(models.map((model) => [model, of(0, model)])),
    byPurpose: { reply: of(1, 'reply'), summary: of(1, 'summary'), other: of(1, 'other') },
  };
}

export function scopeOf(project: string): string {
  return SCOPE_PREFIX + project;
}

export function toTallies([model, purpose, amounts]: Total, project: string): Tally[] {
  return amounts.flatMap((amount, at) =>
    amount === 0 ? [] : { scope: scopeOf(project), name: JSON.stringify([model, purpose, at]), amount },
  );
}

export function fromTallies(tallies: readonly Tally[]): Total[] {
  return tallies
    .filter(({ scope }) => scope.startsWith(SCOPE_PREFIX))
    .map(({ name, amount }) => {
      const [model, purpose, field] = parseStored<[string, ChargePurpose, number]>(name, 'total of costs');
      return [model, purpose, FIELDS.map((_, at) => (at === field ? amount : 0))];
    });
}
