export type * from './wire.ts';

/** The built app. Each build that holds this module puts it beside its own chunks. */
export const appFolder: URL = new URL('./studio-app/', import.meta.url);
