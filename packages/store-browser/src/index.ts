export { browserStore } from './browser-store.ts';
export type { BrowserStoreOptions } from './settings.ts';
