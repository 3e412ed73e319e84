import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { loadPeer } from './installed.ts';

export interface Plot {
  readonly file: string;
  /** In Vega-Lite. */
  readonly spec: object;
}

export interface Bar {
  readonly name: string;
  readonly value: number;
}

export interface Point extends Bar {
  readonly items: number;
}

interface Vega {
  parse(spec: object): object;
  View: new (runtime: object, options: object) => { toSVG(): Promise<string> };
}

const [OURS, THEIRS] = ['#2563eb', '#94a3b8'];
const CONFIG = {
  font: 'Helvetica, Arial, sans-serif',
  view: { stroke: null },
  title: { anchor: 'start', fontSize: 13 },
  legend: { labelLimit: 0, labelFontSize: 11 },
  axis: {
    labelFontSize: 11,
    labelLimit: 0,
    gridColor: '#eef1f5',
    domain: false,
    ticks: false,
    labelPadding: 6,
  },
};

/** On a logarithmic scale a bar's length would mean nothing, so there each is a dot. */
export function bars(file: string, title: string, values: readonly Bar[], scale: 'log' | 'linear'): Plot {
  const color = { condition: { test: "indexof(datum.name, 'Tierline') === 0", value: OURS }, value: THEIRS };
  const mark = scale === 'log' ? { type: 'circle', size: 130, opacity: 1 } : { type: 'bar', height: 14 };
  const spec = {
    title,
    width: 420,
    height: { step: 24 },
    data: { values },
    encoding: {
      y: { field: 'name', type: 'nominal', sort: null, title: null, axis: { grid: scale === 'log' } },
      x: {
        field: 'value',
        type: 'quantitative',
        scale: { type: scale },
        title: null,
        axis: { tickCount: 4 },
      },
    },
    layer: [
      { mark, encoding: { color } },
      {
        mark: { type: 'text', align: 'left', dx: 10 },
        encoding: { text: { field: 'value', format: ',.3~r' } },
      },
    ],
  };
  return { file, spec };
}

/** One panel for each title, against the number of items. */
export function lines(file: string, panels: Readonly<Record<string, readonly Point[]>>): Plot {
  const logarithmic = { type: 'quantitative', scale: { type: 'log' }, axis: { tickCount: 3 } };
  const hconcat = Object.entries(panels).map(([title, values]) => ({
    title,
    width: 280,
    height: 200,
    data: { values },
    mark: { type: 'line', point: true },
    encoding: {
      x: { ...logarithmic, field: 'items', title: 'Items in the log', axis: { tickCount: 3, format: '~s' } },
      y: { ...logarithmic, field: 'value', title: null },
      color: { field: 'name', type: 'nominal', title: null, legend: { orient: 'bottom' } },
    },
  }));
  return { file, spec: { hconcat } };
}

export async function drawPlot({ file, spec }: Plot, folder: string): Promise<void> {
  const { compile } = await loadPeer<{ compile(spec: object): { spec: object } }>('vega-lite');
  const { parse, View } = await loadPeer<Vega>('vega');
  const view = new View(parse(compile({ ...spec, config: CONFIG, padding: 12 }).spec), { renderer: 'none' });
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, `${file}.svg`), `${await view.toSVG()}\n`);
}
