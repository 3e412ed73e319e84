import { createClient } from '@tierline/client';
import { remoteSource } from '@tierline/react';
import { createRoot, hydrateRoot, type Root } from 'react-dom/client';
import { type Part, treeOf } from './components-parts.ts';

let root: Root | undefined;
let source: ReturnType<typeof remoteSource>;
/** What `onSelect` and `onOpenPack` were given. */
const heard: unknown[] = [];
const hear = (value: unknown) => void heard.push(value);
const main = () => document.querySelector('main')!;

Object.assign(globalThis, {
  heard,
  connect(options: { url: string; token: string }) {
    source = remoteSource(createClient({ ...options, retries: 0 }));
  },
  show(parts: Part[], sessionId?: string) {
    root ??= createRoot(main());
    const wired = parts.map(([name, props]): Part => [name, { onSelect: hear, onOpenPack: hear, ...props }]);
    root.render(treeOf(wired, source && { source, sessionId }));
  },
  hydrate(html: string, parts: Part[], sessionId?: string) {
    main().innerHTML = html;
    root = hydrateRoot(main(), treeOf(parts, { source, sessionId }));
  },
});
