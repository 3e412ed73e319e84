import { resolve } from 'node:path';
import { defineConfig, type Options } from 'tsup';
import { declarationOf, emitDeclarations } from './scripts/declarations.ts';
import { entryPoints, umbrellaEntryPoints } from './scripts/entry-points.ts';
import { buildStudioApp } from './scripts/studio-app.ts';
import { clientDirective, entriesOf, libraryBuild } from './tsup.base.ts';

const entry = entriesOf(umbrellaEntryPoints, '.');

/** From the sources, tsup would compile each entry in a program of its own, and run out of memory. */
function bundledDeclarations(): Options['dts'] {
  const folder = resolve('.turbo/declarations');
  emitDeclarations(resolve('.'), folder);
  const emitted = (source: string): string => resolve(folder, declarationOf(source));
  return {
    entry: Object.fromEntries(Object.entries(entry).map(([name, source]) => [name, emitted(source)])),
    compilerOptions: {
      paths: Object.fromEntries(entryPoints.map(({ specifier, source }) => [specifier, [emitted(source)]])),
    },
  };
}

// One build for all the subpaths and the command, so that they share one copy of core.
export default defineConfig(({ dts }) => ({
  ...libraryBuild,
  entry,
  plugins: [clientDirective('react/index')],
  dts: dts === false ? false : bundledDeclarations(),
  esbuildOptions(options, { format }) {
    if (format === 'esm')
      options.entryPoints = {
        ...entry,
        bin: 'packages/cli/src/bin.ts',
        player: 'packages/cli/src/studio/player.ts',
      };
  },
  onSuccess: () => buildStudioApp('dist/studio-app'),
}));
