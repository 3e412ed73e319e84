import { readFileSync, writeFileSync } from 'node:fs';
import type { Options } from 'tsup';
import { type EntryPoint, entryPointsOf, outputName } from './scripts/entry-points.ts';

export const libraryBuild: Options = {
  format: ['esm', 'cjs'],
  target: 'es2022',
  dts: true,
  splitting: true,
  // Has rollup turn the chunks into CommonJS. Otherwise sucrase does, and breaks `a ?? (yield b)`.
  treeshake: true,
  clean: true,
};

/** Marks a built module for React Server Components. It is done last, since rollup drops directives. */
export function clientDirective(output: string): NonNullable<Options['plugins']>[number] {
  return {
    name: 'use-client',
    buildEnd() {
      const file = `dist/${output}.${this.format === 'cjs' ? 'cjs' : 'js'}`;
      writeFileSync(file, `'use client';\n${readFileSync(file, 'utf8')}`);
    },
  };
}

/** tsup's `entry` for these modules. `root` leads from the folder being built to the repository's root. */
export function entriesOf(entries: readonly EntryPoint[], root: string): Record<string, string> {
  return Object.fromEntries(entries.map((entry) => [outputName(entry), `${root}/${entry.source.slice(2)}`]));
}

/** The build of the library in `packages/FOLDER`. */
export function packageBuild(folder: string): Options {
  return { ...libraryBuild, entry: entriesOf(entryPointsOf(folder), '../..') };
}
