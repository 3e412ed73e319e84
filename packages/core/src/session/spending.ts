import type { Charge, ChargePurpose } from '../costs/charge.ts';
import { type ChargeRecord, type Payee, toCharge } from '../costs/charge-codec.ts';
import { costOf, toNanodollar, uncached } from '../costs/price.ts';
import { addTotal, fromTallies, scopeOf, spendOf, toTallies, totalOf } from '../costs/totals.ts';
import { TierlineError } from '../errors.ts';
import { NAME_CHARS } from '../option-schemas.ts';
import { describeModel } from '../packing/budget.ts';
import type { Prices } from '../ports/catalog.ts';
import type { Format, Usage } from '../ports/format.ts';
import { wellFormed } from '../text/unicode.ts';
import type { Transaction } from './transaction.ts';

export interface ModelCall {
  readonly purpose: ChargePurpose;
  readonly format?: Format | undefined;
  readonly model: string | undefined;
  /** The name in the reply, which may be known where the request's, such as a deployment's, is not. */
  readonly servedBy?: string | undefined;
  readonly usage: Usage;
  readonly estimated?: boolean | undefined;
  readonly pack?: number | undefined;
  readonly cost?: number | undefined;
}

interface Account {
  readonly scope: 'session' | 'project';
  readonly limit: number;
  readonly spent: number;
}

const dollars = (amount: number): string => `$${Number(amount.toPrecision(4))}`;

/** A request or a reply may name its model in any way, but totals are indexed and imported by name. */
const asName = (model: string): string => wellFormed(model.slice(0, NAME_CHARS).replaceAll('\0', '\ufffd'));

/** Each limit that applies, with what has been spent against it. */
async function accountsOf(tx: Transaction): Promise<Account[]> {
  const { state, project, config } = tx;
  const accounts: Account[] = [];
  const limit = state.spendingLimit ?? config.spending.session;
  if (limit !== undefined) accounts.push({ scope: 'session', limit, spent: spendOf(state.spent ?? []).cost });
  if (config.spending.project !== undefined && project !== '') {
    const { cost } = spendOf(fromTallies(await tx.records.tallies(scopeOf(project))));
    accounts.push({ scope: 'project', limit: config.spending.project, spent: cost });
  }
  return accounts;
}

function warnIfNear(tx: Transaction, { scope, limit, spent }: Account, coming: number): void {
  if (spent + coming < limit * tx.config.spending.warnAt) return;
  const message = `The ${scope} has spent ${dollars(spent)} of its limit of ${dollars(limit)}.`;
  tx.warnOnce('near_spending_limit', message, `${scope} ${limit}`);
}

/** What the tightest limit still allows. Undefined without a limit. */
export async function remaining(tx: Transaction): Promise<number | undefined> {
  const left = (await accountsOf(tx)).map(({ limit, spent }) => limit - spent);
  return left.length === 0 ? undefined : Math.max(0, toNanodollar(Math.min(...left)));
}

/** Throws `spending_limit` when this request's input, uncached, would take a total past its limit. */
export async function checkSpending(
  tx: Transaction,
  { model, tokens, prices }: { model: string | undefined; tokens: number; prices: Prices | undefined },
): Promise<void> {
  const estimate = costOf(uncached(tokens, 0), prices);
  for (const account of await accountsOf(tx)) {
    const { scope, limit, spent } = account;
    if (estimate === undefined ? spent >= limit : estimate > 0 && spent + estimate > limit) {
      const next = estimate === undefined ? '' : `, and this request could add ${dollars(estimate)}`;
      throw new TierlineError(
        'spending_limit',
        `The ${scope} has spent ${dollars(spent)} of its limit of ${dollars(limit)}${next}.`,
        { fix: 'Raise the limit, or use a cheaper model.', facts: { scope, limit, spent, estimate } },
      );
    }
    warnIfNear(tx, account, estimate ?? 0);
    if (estimate !== undefined) continue;
    const message = `The model ${JSON.stringify(model ?? '')} has no known price, so the spending limit cannot count it. Give it one in the models option.`;
    tx.warnOnce('unpriced_model', message, model);
  }
}

export async function addCharge(tx: Transaction, call: ModelCall): Promise<Charge> {
  const { state, config } = tx;
  const { purpose, format, model, servedBy, usage, estimated = false, pack = 0 } = call;
  const prices =
    describeModel(model, format, config).prices ?? describeModel(servedBy, format, config).prices;
  const payee: Payee = [asName(model ?? servedBy ?? ''), purpose, estimated];
  const record: ChargeRecord = [
    await tx.pieces.put(payee),
    tx.now,
    pack,
    call.cost ?? costOf(usage, prices) ?? null,
    usage.inputTokens,
    usage.outputTokens,
    usage.cacheReadTokens,
    usage.cacheWriteTokens,
  ];
  tx.records.add('charge', JSON.stringify(record));
  const charge = toCharge(record, payee, tx.ref.key);
  const total = totalOf(charge);
  state.spent = addTotal(state.spent ?? [], total);
  if (tx.isUnbilled) return charge;
  for (const tally of toTallies(total, tx.project)) tx.records.addTally(tally);
  tx.announcements.push(['charge', { charge }]);
  for (const account of await accountsOf(tx)) warnIfNear(tx, account, 0);
  return charge;
}
