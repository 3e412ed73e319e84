export type { Loading } from './hooks/hook-types.ts';
