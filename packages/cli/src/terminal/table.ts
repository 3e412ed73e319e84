import type { Screen } from './terminal.ts';
import { escapeText, truncate, widthOf, wrap } from './text.ts';

export interface Column {
  readonly title: string;
  readonly align?: 'right';
}

type Row = readonly string[];

export interface Table {
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
  /** For each row, free text that is cut to the room left on its line. */
  readonly rest?: readonly string[];
  /** For each row, text to go under it. */
  readonly notes?: readonly string[];
}

const GAP = '  ';

/** For a screen on which the columns do not fit side by side. */
function stack(columns: readonly Column[], row: Row, screen: Screen): string[] {
  const cells = row.flatMap((cell, index) => (cell === '' ? [] : `${columns[index]?.title} ${cell}`.trim()));
  return wrap(cells.join(', '), screen.columns - GAP.length).map((line, index) =>
    index ? GAP + line : line,
  );
}

/** Escapes every cell, and stays within the screen. */
export function drawTable({ columns, rows, rest = [], notes = [] }: Table, screen: Screen): string[] {
  const titles = columns.map(({ title }) => title);
  const cells = rows.map((row) => row.map(escapeText));
  const widths = titles.map((title, index) =>
    cells.reduce((most, row) => Math.max(most, widthOf(row[index] ?? '')), title.length),
  );
  const room = screen.columns - widths.reduce((sum, width) => sum + width + GAP.length, 0);
  const fits = room >= -GAP.length;
  const pad = (cell: string, index: number): string => {
    const padding = ' '.repeat((widths[index] ?? 0) - widthOf(cell));
    return columns[index]?.align === 'right' ? padding + cell : cell + padding;
  };
  const line = (row: Row, text = ''): string =>
    [...row.map(pad), room > 1 ? truncate(escapeText(text), room) : ''].join(GAP).trimEnd();
  const body = cells.flatMap((row, index) => [
    ...(fits ? [line(row, rest[index])] : stack(columns, row, screen)),
    ...wrap(notes[index] ?? '', screen.columns, GAP).map(screen.colors.dim),
  ]);
  return fits ? [screen.colors.dim(line(titles)), ...body] : body;
}
