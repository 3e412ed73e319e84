export type { BrowserStoreOptions } from './settings.ts';
