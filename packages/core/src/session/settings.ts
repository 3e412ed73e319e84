import type { SessionUpdate } from '../options.ts';
import { SHARED_SETTINGS, type SharedSetting } from '../sync/shared-settings.ts';
import type { Transaction } from './transaction.ts';

export function sharedSetting({ state, project }: Transaction, field: SharedSetting): string | true | null {
  return field === 'project' ? project || null : (state[field] ?? null);
}

/** What is not given stays, so two writers lose nothing unless they set the same field. */
export function applySettings(tx: Transaction, settings: SessionUpdate): void {
  const { budget, model, goal, project, spendingLimit, name, archived } = settings;
  const { state } = tx;
  const before = SHARED_SETTINGS.map((field) => sharedSetting(tx, field));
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
  if (tx.project !== '' && tx.project !== (project ?? tx.project))
    Object.assign(state, { moved: true, pinnedFiles: undefined });
  tx.project = project ?? tx.project;
  for (const [index, field] of SHARED_SETTINGS.entries()) {
    if (sharedSetting(tx, field) === before[index]) continue;
    state.setAt = { ...state.setAt, [field]: Math.max(tx.now, (state.setAt?.[field] ?? 0) + 1) };
  }
}
