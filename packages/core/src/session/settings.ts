import type { SessionUpdate } from '../options.ts';
import type { Transaction } from './transaction.ts';

/** What is not given stays, so two writers lose nothing unless they set the same field. */
export function applySettings(tx: Transaction, settings: SessionUpdate): void {
  const { budget, model, goal, project, spendingLimit, name, archived } = settings;
  const { state } = tx;
  if (budget !== undefined && budget !== state.budget) {
    state.budgetSetAt = state.lastPack;
    state.ceilings = undefined;
  }
  Object.assign(state, {
    budget: budget ?? state.budget,
    model: model ?? state.model,
    goal: goal ?? state.goal,
    spendingLimit: spendingLimit ?? state.spendingLimit,
    name: name ?? state.name,
    archived: (archived ?? state.archived) || undefined,
  });
  tx.project = project ?? tx.project;
}
