import type { Bucket } from '@tierline/core';

/** From the bottom of a bar to its top, as they follow each other in a request. */
export const BUCKETS: readonly { readonly key: Bucket; readonly name: string; readonly color: string }[] = [
  { key: 'instructions', name: 'Instructions', color: 'var(--tl-instructions)' },
  { key: 'artifacts', name: 'Artifacts', color: 'var(--tl-artifacts)' },
  { key: 'longTerm', name: 'Long-term', color: 'var(--tl-long-term)' },
  { key: 'working', name: 'Working', color: 'var(--tl-working)' },
  { key: 'immediate', name: 'Immediate', color: 'var(--tl-immediate)' },
];
