export type { SkipReason } from '../types.ts';
export { type AddEntriesOptions, type AddedEntries, addEntries } from './add-entries.ts';
export { type Entry, entriesOfDrop, entriesOfFiles } from './entries.ts';
