/** `words` is about the tokens of each. */
export function tickets(count: number, words = 60): string[] {
  return Array.from({ length: count }, (_, index) => `Ticket ${index + 1}:${' late'.repeat(words)}`);
}
