const GAP = '\n[… output left out …]\n';

/** Keeps the start and, mostly, the end, where test runners sum up. Capping again after adding more is sound. */
export function capOutput(output: string, maxLength: number): string {
  if (output.length <= maxLength) return output;
  const head = Math.floor(maxLength / 4);
  const capped = output.slice(0, head) + GAP + output.slice(head + GAP.length - maxLength);
  return capped.replace(/\p{Cs}/gu, '\uFFFD');
}
