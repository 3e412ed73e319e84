/** Background work for one session or project. It holds nothing but a random key, and running it twice does no harm. */
export interface Job {
  readonly kind: 'compaction' | 'embedding';
  readonly key: string;
}
