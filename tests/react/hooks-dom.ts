import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type * as Hooks from '@tierline/react';
import { buildSync } from 'esbuild';
import { Window } from 'happy-dom';
import { expect, onTestFinished } from 'vitest';
import { eventually } from '../server/agent-rig.ts';

/** Only React and the hooks see it, so the server and the vendors' SDKs still know that they are in Node. */
export const page: any = new Window();

/** The package with one major of React. It is bundled, since pnpm gives React DOM 18 the tests' React 19 as its peer. */
export function loadReact(major: 18 | 19) {
  const { outputFiles } = buildSync({
    stdin: {
      contents: `export * as React from 'react'; export * from 'react-dom/client'; export * from 'react-dom/server';
        export * as hooks from '../../packages/react/src/index.ts';`,
      resolveDir: fileURLToPath(new URL('.', import.meta.url)),
    },
    absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
    alias: major === 18 ? { react: 'react-18', 'react-dom': 'react-dom-18' } : {},
    bundle: true,
    write: false,
    format: 'cjs',
    platform: 'node',
    jsx: 'automatic',
  });
  const module = { exports: {} as any };
  const globals = { window: page, document: page.document, navigator: page.navigator, globalThis: page };
  const given = { module, require: createRequire(import.meta.url), ...globals };
  new Function(...Object.keys(given), outputFiles[0]!.text)(...Object.values(given));
  const { React, createRoot, hydrateRoot, renderToString } = module.exports;
  const hooks: typeof Hooks = module.exports.hooks;
  const h = React.createElement;
  expect(React.version).toMatch(new RegExp(`^${major}\\.`));

  /** Calls each hook in a component of its own, under Strict Mode. `commits` has what all of them showed together. */
  function mount<Uses extends Record<string, (props: any) => unknown>>(given: any, uses: Uses) {
    type Shown = { [Name in keyof Uses]: ReturnType<Uses[Name]> };
    const now = {} as Shown;
    const commits: Shown[] = [];
    const renders: Record<string, number> = {};
    const probes = Object.entries(uses).map(([name, use]) => (props: any) => {
      const value = use(props);
      renders[name] = (renders[name] ?? 0) + 1;
      React.useLayoutEffect(() => void Object.assign(now, { [name]: value }));
      React.useEffect(() => void commits.push({ ...now }));
      return null;
    });
    const root = createRoot(page.document.createElement('div'));
    const render = (props = {}) => {
      const all = { ...given, ...props };
      const tree = h(hooks.TierlineProvider, all, ...probes.map((probe) => h(probe, all)));
      root.render(h(React.StrictMode, null, tree));
    };
    const loaded = () =>
      eventually(() => {
        for (const name of Object.keys(uses)) {
          expect(now).toHaveProperty(name);
          expect(Object(now[name]).isLoading ?? false, name).toBe(false);
        }
      });
    render();
    onTestFinished(() => root.unmount());
    return { now, commits, renders, render, loaded, unmount: () => root.unmount() };
  }

  return { React, h, hooks, mount, hydrateRoot, renderToString };
}
