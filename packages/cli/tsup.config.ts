import { defineConfig } from 'tsup';
import { libraryBuild } from '../../tsup.base.ts';

export default defineConfig({
  ...libraryBuild,
  entry: { bin: 'src/bin.ts', player: 'src/studio/player.ts' },
  format: ['esm'],
  dts: false,
});
