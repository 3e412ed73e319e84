import { existsSync, readdirSync, readFileSync } from 'node:fs';
import {
  type EntryPoint,
  entryPointsOf,
  outputName,
  stylesheets,
  umbrellaEntryPoints,
} from './entry-points.ts';

type Fields = Record<string, unknown>;
type Manifest = Partial<Record<string, Fields>>;

/** Few users of the umbrella need these, so it leaves installing them to those who do, as with optional dependencies. */
const OPTIONAL_IN_UMBRELLA = ['pg', 'pg-boss'];

const fromRoot = (path: string): URL => new URL(`../${path}`, import.meta.url);
const read = (path: string): Manifest => JSON.parse(readFileSync(fromRoot(path), 'utf8'));
const pathOf = (folder: string): string => `packages/${folder}/package.json`;

function stylesheetsOf(folder: string): Fields {
  const own = stylesheets.filter((sheet) => sheet.folder === folder);
  return Object.fromEntries(
    own.map(({ subpath, source }) => [`./${subpath}`, source.replace(`/packages/${folder}`, '')]),
  );
}

const umbrellaStylesheets: Fields = Object.fromEntries(
  stylesheets.map(({ folder, subpath, source }) => [`./${folder}/${subpath}`, source]),
);

function exportFields(entries: readonly EntryPoint[], sheets: Fields): Fields {
  if (entries.length === 0) return {};
  const exports: Fields = {};
  const subpathTypes: Fields = {};
  for (const entry of entries) {
    const file = `./dist/${outputName(entry)}`;
    exports[entry.subpath ? `./${entry.subpath}` : '.'] = {
      import: { types: `${file}.d.ts`, default: `${file}.js` },
      require: { types: `${file}.d.cts`, default: `${file}.cjs` },
    };
    if (entry.subpath) subpathTypes[entry.subpath] = [`${file}.d.cts`];
  }
  return {
    exports: { ...exports, ...sheets, './package.json': './package.json' },
    // The rest is for tools that do not read `exports`.
    ...('.' in exports && { main: './dist/index.cjs', types: './dist/index.d.cts' }),
    ...(Object.keys(subpathTypes).length > 0 && { typesVersions: { '*': subpathTypes } }),
  };
}

/** The third-party entries of one field, over all packages. */
function union(packages: readonly Manifest[], field: string): Fields {
  const merged: Fields = {};
  for (const [name, value] of packages.flatMap((manifest) => Object.entries(manifest[field] ?? {}))) {
    if (name.startsWith('@tierline/')) continue;
    if (name in merged && JSON.stringify(merged[name]) !== JSON.stringify(value)) {
      throw new Error(`The packages disagree on ${name} in ${field}.`);
    }
    merged[name] = value;
  }
  return Object.fromEntries(Object.entries(merged).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The umbrella holds the packages' code, so it needs what they need, to run and to build. */
function umbrellaDependencies(umbrella: Manifest, packages: readonly Manifest[]): Fields {
  const ownTools = Object.entries(umbrella.devDependencies ?? {}).filter(
    ([name]) => !packages.some((manifest) => manifest.devDependencies?.[name]),
  );
  const needed = Object.entries(union(packages, 'dependencies'));
  const optional = [
    ...needed.filter(([name]) => OPTIONAL_IN_UMBRELLA.includes(name)),
    ...Object.entries(union(packages, 'optionalDependencies')),
  ];
  const own: Manifest = {
    peerDependencies: Object.fromEntries(optional),
    devDependencies: Object.fromEntries([...ownTools, ...optional]),
  };
  // A package may need its peer, but no user of the umbrella needs every package.
  const peers = union([own, ...packages], 'peerDependencies');
  return {
    dependencies: Object.fromEntries(needed.filter((entry) => !optional.includes(entry))),
    peerDependencies: peers,
    peerDependenciesMeta: Object.fromEntries(Object.keys(peers).map((name) => [name, { optional: true }])),
    devDependencies: union([own, ...packages], 'devDependencies'),
  };
}

/** Each published package.json as it is, and with its derived fields up to date. */
export function manifests(): { file: URL; path: string; actual: Fields; expected: Fields }[] {
  const folders = readdirSync(fromRoot('packages')).filter((folder) => existsSync(fromRoot(pathOf(folder))));
  const packages = folders.map((folder) => read(pathOf(folder)));
  const derived = new Map(
    folders.map((folder) => [pathOf(folder), exportFields(entryPointsOf(folder), stylesheetsOf(folder))]),
  );
  derived.set('package.json', {
    version: read(pathOf('core')).version,
    ...exportFields(umbrellaEntryPoints, umbrellaStylesheets),
    ...umbrellaDependencies(read('package.json'), packages),
  });
  return [...derived].map(([path, fields]) => {
    const actual = read(path);
    return { file: fromRoot(path), path, actual, expected: { ...actual, ...fields } };
  });
}
