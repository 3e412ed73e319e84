export type { SkipReason } from '../types.ts';
export { type AddEntriesOptions, type AddedEntries, addEntries } from './add-entries.ts';
export { entriesOfDrop, entriesOfFiles, type FileEntry } from './entries.ts';
