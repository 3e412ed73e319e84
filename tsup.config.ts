import { defineConfig } from 'tsup';
import { umbrellaEntryPoints } from './scripts/entry-points.ts';
import { buildStudioApp } from './scripts/studio-app.ts';
import { clientDirective, entriesOf, libraryBuild } from './tsup.base.ts';

const entry = entriesOf(umbrellaEntryPoints, '.');

// One build for all the subpaths and the command, so that they share one copy of core.
export default defineConfig(({ dts }) => ({
  ...libraryBuild,
  entry,
  plugins: [clientDirective('react/index')],
  dts: dts ?? { entry },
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
