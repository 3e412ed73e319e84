import type { Message } from '@tierline/core';
import { updateLedger } from '../../../packages/core/src/compaction/ledger/ledger.ts';
import { summarizeByRules } from '../../../packages/core/src/compaction/summary/rule-summary.ts';
import { chunkFile } from '../../../packages/core/src/projects/chunking/chunk-file.ts';
import { termsOf } from '../../../packages/core/src/search/analysis/terms.ts';
import { measureMedia } from '../../../packages/core/src/tokens/media.ts';
import { o200kTokenizer } from '../../../packages/core/src/tokens/o200k.ts';
import { quotation } from '../../../packages/core/src/transfer/markdown-text.ts';
import { scrubber } from '../../../packages/providers/src/chat/secrets.ts';
import { readVerdict } from '../../../packages/providers/src/router/verdict.ts';
import { blocksOf } from '../../../packages/studio/src/app/markdown/blocks.ts';
import { dialects, pixel } from '../../support/dialects.ts';
import { type Parser, textParser } from '../parser.ts';
import { PROSE } from './prose.ts';

const count = (text: string): number => Math.ceil(text.length / 4);

/** The text in every place of a conversation. */
function saying(text: string): Message[] {
  const said = { type: 'text', text } as const;
  return [
    { role: 'user', parts: [said] },
    { role: 'assistant', parts: [{ type: 'call', id: 'c', name: 'bash', input: { command: text } }] },
    { role: 'tool', parts: [{ type: 'result', id: 'c', content: [said], isError: true }] },
    { role: 'assistant', parts: [said] },
  ];
}

const summarize = (previous: string, messages: Message[]): string =>
  summarizeByRules({ previous, messages, goal: undefined, maxTokens: 2000, count });

const SOURCES = [
  'export async function total<T>(a: T): number {\n  const sum = (b) => {\n    return 1;\n  };\n}\n',
  '#define A 1\nstatic const char *name(int a) {\n}\nclass A(B):\n    def f(self): pass\nfunc (a *A) F() {}\n',
  'Title\n=====\n\n# One\n\nText.\n\n=head1 Two\n\nCREATE TABLE IF NOT EXISTS a (b int);\n',
];
const EXTENSIONS = ['ts', 'c', 'py', 'go', 'rb', 'sh', 'sql', 'md', 'rst', 'txt'];

/** One character is one byte. */
const FILE_HEADS = [
  atob(pixel),
  '\xff\xd8\xff\xe0\0\x04ab\xff\xc0\0\x11\x08\0\x20\0\x40\x03',
  'GIF89a\x20\0\x40\0\0\0',
  'RIFF\x20\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0\x20\0\0\x40\0\0',
  '%PDF-1.4\n1 0 obj <</Type /Pages /Count 2>> endobj\n2 0 obj <</Type /Page>> endobj\n',
];

export const textParsers: readonly Parser[] = [
  textParser('the tokenizer', PROSE, (text) => o200kTokenizer.count(text)),
  textParser('search terms', PROSE, termsOf),
  textParser('the rule summary', PROSE, (text) => summarize('', saying(text))),
  textParser('an earlier summary', [summarize('', PROSE.flatMap(saying))], (text) => summarize(text, [])),
  textParser('the ledger', PROSE, (text) =>
    updateLedger({ previous: undefined, leaving: saying(text), staying: [], maxTokens: 500, count }),
  ),
  textParser('chunks of files', SOURCES, (text) => EXTENSIONS.map((end) => chunkFile(`a.${end}`, text))),
  textParser('heads of images and PDFs', FILE_HEADS, (bytes) => {
    const source = Buffer.from(bytes, 'latin1').toString('base64');
    for (const kind of ['image', 'document', 'audio'] as const) {
      measureMedia({ type: 'media', kind, encoding: 'base64', source });
      measureMedia({ type: 'media', kind, encoding: 'url', source: `data:${bytes};base64,${bytes}` });
    }
  }),
  textParser('Markdown, for an export', PROSE, quotation),
  textParser('Markdown, for the Studio', PROSE, blocksOf),
  textParser('model names', ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 'ft:gpt-4o:a::b'], (name) =>
    dialects.map(({ format }) => [format.rules(name), format.describe(name)]),
  ),
  textParser(
    "a judge's verdict",
    ['So:\n```json\n{"best": 2, "agree": [1, "2"], "reason": "{a}"}\n```'],
    (text) => readVerdict(text, 3),
  ),
  textParser(
    'secrets in an error',
    ['Wrong key sk-ant-abc123def456ghi789 (Bearer a.b.c) at https://a:b@example.com/?key=abc'],
    scrubber(['sk-ant-abc123def456ghi789']),
  ),
];
