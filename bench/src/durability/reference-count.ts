import type { RequestBody } from '../../../packages/cli/src/input/transcript.ts';
import { createReferenceCounter } from '../transcripts/reference-count.ts';

let counter: ((request: RequestBody) => number) | undefined;

/** The encoder takes a second to load, so it is loaded once, and only by a section that counts. */
export function referenceCount(request: RequestBody): number {
  counter ??= createReferenceCounter();
  return counter(request);
}
