import { beforeAll, describe, expect, it } from 'vitest';
import { useTarballs } from '../tarballs.ts';
import { itRunsTheCommand, itRunsTheUmbrella, published, umbrella, useProject } from './checks.ts';
import { runExample } from './first-steps.ts';
import { INSTALL_MS, MANAGERS } from './project.ts';

const SCOPED = [...published.keys()].filter((name) => name !== 'tierline');
const LEAN = ['core', 'providers', 'store-sql', 'store-sqlite'].map((name) => `@tierline/${name}`);
const NEEDED_BY_LEAN = [
  '@anthropic-ai/sdk',
  '@pydantic/genai-prices',
  'better-sqlite3',
  'eventemitter3',
  'js-tiktoken',
  'kysely',
  'sqlite-vec',
  'zod',
];

// These use the registry, so they run only when asked, as CI does.
describe.runIf(process.env.TIERLINE_TEST_INSTALLS)('in an empty folder', () => {
  const tarballOf = useTarballs();
  const tarballs = (names: string[]) => Object.fromEntries(names.map((name) => [name, tarballOf(name)]));

  describe.each(MANAGERS)('%s installs', (manager) => {
    describe('the tarballs of core, a store and the formats', () => {
      const project = useProject(manager, () => tarballs(LEAN));

      it('gets nothing that a server, a UI, Python or another vendor needs', () => {
        const { dependencies, peerDependencies } = umbrella;
        const known = [...published.keys(), ...Object.keys({ ...dependencies, ...peerDependencies })];
        const installed = project().installed();
        expect(known.filter((name) => installed.has(name)).sort()).toEqual(
          [...LEAN, ...NEEDED_BY_LEAN].sort(),
        );
      });
      it("runs the README's example in ESM and CommonJS, with types", () => runExample(project(), false));

      describe('and then the other scoped packages', () => {
        beforeAll(() => project().install(tarballs(SCOPED)), INSTALL_MS);
        itRunsTheCommand(project);
      });
    });

    describe("the umbrella's tarball", () =>
      itRunsTheUmbrella(useProject(manager, () => tarballs(['tierline']))));
  });
});
