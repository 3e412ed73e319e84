import type { RunOptions } from '@tierline/agent';
import type { StudioModel } from '../../../wire.ts';
import { useRoutedSession } from '../../api/routed-session.ts';
import { useSetup } from '../../api/setup.ts';
import { Cell, useCell } from '../../ui/cell.ts';
import { readStored, writeStored } from '../../ui/storage.ts';
import { perSession } from '../per-session.ts';

export const MODES = ['chat', 'task', 'compare'] as const;
export type Mode = (typeof MODES)[number];

/** How the next message is sent. */
interface Choices {
  readonly mode: Mode;
  /** Empty leaves it to the Studio, which falls back to another when one fails. */
  readonly model: string;
  readonly compared: readonly string[];
}

interface ChoicesState extends Choices {
  readonly runOptions: RunOptions;
  change(changes: Partial<Choices>): void;
}

const choicesOf = perSession((session) => {
  const key = `tierline-studio-choices ${session}`;
  const cell = new Cell(readStored(key) ?? '');
  cell.subscribe(() => writeStored(key, cell.get()));
  return cell;
});

function twoToCompare([first, ...rest]: readonly StudioModel[]): string[] {
  const second = rest.find(({ vendor }) => vendor !== first?.vendor) ?? rest[0];
  return [first, second].flatMap((model) => model?.id ?? []);
}

/** A model that has lost its key since it was chosen is left out. */
export function useChoices(): ChoicesState {
  const { models } = useSetup();
  const cell = choicesOf(useRoutedSession());
  const stored = new URLSearchParams(useCell(cell));
  const known = (name: string): string[] =>
    models.map(({ id }) => id).filter((id) => stored.getAll(name).includes(id));
  const [model = ''] = known('model');
  return {
    mode: MODES.find((mode) => mode === stored.get('mode')) ?? 'chat',
    model,
    compared: stored.has('compared') ? known('compared') : twoToCompare(models),
    runOptions: model ? { routing: { models: [model] } } : {},
    change(changes) {
      const next = new URLSearchParams(cell.get());
      for (const [name, values] of Object.entries(changes)) {
        // The empty value tells a choice of none from no choice.
        next.set(name, '');
        if (typeof values === 'string') next.set(name, values);
        else for (const value of values) next.append(name, value);
      }
      cell.set(String(next));
    },
  };
}
