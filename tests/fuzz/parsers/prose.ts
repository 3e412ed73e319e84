/** Text in which the analysers, the summary and the ledger all find something. */
export const PROSE: readonly string[] = [
  `Please fix parseOrder() in src/orders/parse.ts:42 before March 3, 2026. Never push to main, and always use pnpm.
We decided to use PostgreSQL instead of MySQL because of ORD-20417, e.g. at https://example.com/a?b=1#c.

## Next steps
1. Ask Dr. Ada O'Neil (ada@example.com) about \`MAX_RETRIES\` and v1.2.3.
- [ ] TODO: the refund of $1,250.50 failed with "TypeError: x is undefined".

\`\`\`ts
export function parseOrder(text: string): Order { return read_order(text); }
\`\`\`
> Actually, I prefer **tabs**. 请检查连接失败。 What did we say last week?
`,
  '{"order_id": "#W2378156", "items": [{"path": "C:\\\\shop\\\\a.txt", "sha": "9fceb02d0ae598e95dc970b7"}]}',
  '| a | b |\n|---|---|\n| [x](http://a.b) | <b>y</b> |\n\n[ref]: www.example.com\n~~~\ncode\n~~~\n',
];
