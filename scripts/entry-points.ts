import { readFileSync } from 'node:fs';

/** One importable module. The `paths` in tsconfig.json are the only list of them. */
export interface EntryPoint {
  /** As imported: `@tierline/providers/openai`. */
  readonly specifier: string;
  /** From the root: `./packages/providers/src/openai/index.ts`. */
  readonly source: string;
  /** The package's folder in `packages/`: `providers`. */
  readonly folder: string;
  /** Within the package: `openai`, or `''` for its main module. */
  readonly subpath: string;
}

/** Shared by other packages, and not for applications. */
const INTERNAL = ['store-sql', 'studio'];

const { paths } = JSON.parse(readFileSync(new URL('../tsconfig.json', import.meta.url), 'utf8'))
  .compilerOptions as { paths: Record<string, [string]> };

const importable: readonly EntryPoint[] = Object.entries(paths).map(([specifier, [source]]) => {
  const [, folder = '', ...rest] = specifier.split('/');
  return { specifier, source, folder, subpath: rest.join('/') };
});

const isStylesheet = ({ source }: EntryPoint): boolean => source.endsWith('.css');

export const entryPoints: readonly EntryPoint[] = importable.filter((entry) => !isStylesheet(entry));

/** These need no build, and are published where they are. */
export const stylesheets: readonly EntryPoint[] = importable.filter(isStylesheet);

/** The same modules as `tierline` offers them: core at the top, and each other package under its name. */
export const umbrellaEntryPoints: readonly EntryPoint[] = entryPoints
  .filter(({ folder }) => !INTERNAL.includes(folder))
  .map((entry) => {
    const subpath = entry.specifier.replace(/^@tierline\/(core(\/|$))?/, '');
    return { ...entry, subpath, specifier: subpath ? `tierline/${subpath}` : 'tierline' };
  });

export function entryPointsOf(folder: string): EntryPoint[] {
  return entryPoints.filter((entry) => entry.folder === folder);
}

/** Where a module is built to, within `dist/` and without an extension. */
export function outputName({ subpath }: EntryPoint): string {
  return subpath ? `${subpath}/index` : 'index';
}
