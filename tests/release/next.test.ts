import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { INSTALL_MS, Project } from '../packaging/installs/project.ts';
import { useTarballs } from '../packaging/tarballs.ts';

const NEXT = ['next@16', 'react@19', 'react-dom@19'];
const SCOPED = ['core', 'agent', 'client', 'react', 'store-memory'].map((name) => `@tierline/${name}`);

/** The page is a server component. It can import the components only if their module is marked `'use client'`. */
const appFiles = (core: string, prefix: string) => ({
  'layout.js': `
    import '${prefix}/react/styles.css';
    export default function Layout({ children }) { return <html><body>{children}</body></html>; }`,
  'provider.js': `
    'use client';
    import { createClient } from '${prefix}/client';
    import { remoteSource, TierlineProvider, useChat } from '${prefix}/react';
    const source = remoteSource(createClient({ url: 'http://127.0.0.1' }));
    const State = () => <p>{useChat().isLoading ? 'Loading the chat' : ''}</p>;
    export const Provider = ({ children }) =>
      <TierlineProvider source={source} sessionId="chat"><State />{children}</TierlineProvider>;`,
  'page.js': `
    import { createTierline } from '${core}';
    import { ContextPanel } from '${prefix}/react';
    import { memoryStore } from '${prefix}/store-memory';
    import { Provider } from './provider.js';
    export default async function Page() {
      const session = await createTierline({ store: memoryStore() }).session('chat');
      const [item] = await session.append({ role: 'user', content: 'Logged on the server' });
      return <Provider><h1>{item.text}</h1><ContextPanel /></Provider>;
    }`,
});

describe('with server components', () => {
  const tarballOf = useTarballs();

  it.each([
    { core: '@tierline/core', prefix: '@tierline', names: SCOPED },
    { core: 'tierline', prefix: 'tierline', names: ['tierline'] },
  ])(
    'Next.js builds and renders a page of $prefix/react',
    { timeout: INSTALL_MS },
    async ({ core, prefix, names }) => {
      const project = new Project('npm');
      onTestFinished(() => project.remove());
      await project.install(Object.fromEntries(names.map((name) => [name, tarballOf(name)])), NEXT);
      expect(project.installed()).not.toContain('pyodide');
      for (const [name, code] of Object.entries(appFiles(core, prefix))) project.write(`app/${name}`, code);
      await project.run([project.bin('next'), 'build'], { NEXT_TELEMETRY_DISABLED: '1' });
      const html = readFileSync(join(project.folder, '.next/server/app/index.html'), 'utf8');
      expect(html).toMatch(/<p>Loading the chat<\/p><h1>Logged on the server<\/h1><\w+ [^>]*class="tl-/);
    },
  );
});
