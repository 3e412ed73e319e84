import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defaultExclude, defineConfig } from 'vitest/config';

const fromRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const paths: Record<string, [string]> = JSON.parse(readFileSync(fromRoot('tsconfig.json'), 'utf8'))
  .compilerOptions.paths;

export default defineConfig({
  resolve: {
    // Tests run against the sources, so they need no build.
    alias: Object.entries(paths).map(([name, [path]]) => ({
      find: new RegExp(`^${name}$`),
      replacement: fromRoot(path),
    })),
  },
  test: {
    include: ['packages/*/src/**/*.test.ts', 'bench/src/**/*.test.ts', 'tests/**/*.test.{ts,tsx}'],
    // These build the whole project again, and run only before a release.
    exclude: [...defaultExclude, ...(process.env.TIERLINE_TEST_RELEASE ? [] : ['tests/release/**'])],
    maxWorkers: availableParallelism(),
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
