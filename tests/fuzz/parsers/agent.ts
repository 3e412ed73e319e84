import { artifactsOf, type NewPatch, savedToolsOf } from '@tierline/agent';
import { holdsPrivateKey, isSecretPath } from '../../../packages/agent/src/artifacts/secrets.ts';
import { entriesOf } from '../../../packages/agent/src/bulk/source.ts';
import { readArguments } from '../../../packages/agent/src/saved-tools/input-schema.ts';
import { memoryWorkspace } from '../../agent/artifacts/memory-workspace.ts';
import { collect, type Parser, textParser } from '../parser.ts';
import { newStage } from './stage.ts';

const FILES = { 'a.txt': 'one\ntwo\nthree\nfour\n', 'b.txt': 'one\r\ntwo', 'src/c.txt': 'x\n' };

const PATCHES = [
  'diff --git a/a.txt b/a.txt\nindex 1..2 100644\n--- a/a.txt\n+++ b/a.txt\n@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n',
  '```diff\n--- /dev/null\n+++ b/d.txt\n@@ -0,0 +1 @@\n+new\n\\ No newline at end of file\n```\n',
  'diff --git a/b.txt b/e.txt\nold mode 100644\nnew mode 100755\nrename from b.txt\nrename to e.txt\n',
  'diff --git "a/src/c.txt" "b/src/c.txt"\ndeleted file mode 100644\n--- "a/src/c.txt"\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n',
];

const EDITS = [
  { path: 'a.txt', oldText: 'two', newText: '2' },
  { path: 'd.txt', content: 'new\n' },
  { path: 'src/c.txt', delete: true },
];

const SCHEMA = {
  type: 'object',
  properties: {
    city: { type: 'string', minLength: 1, format: 'email', default: 'a@example.com' },
    days: { type: 'array', items: { type: ['integer', 'null'], minimum: 0 }, maxItems: 7 },
    unit: { anyOf: [{ enum: ['c', 'f'] }, { const: 1 }] },
  },
  required: ['days'],
  additionalProperties: false,
};

function changes(name: string, samples: readonly unknown[], toPatch: (input: any) => object): Parser {
  return {
    name,
    samples: () => samples,
    refusals: ['patch_failed', 'outside_workspace', 'invalid_option', 'limit_exceeded'],
    cases: 150,
    start() {
      const { tierline, stored, end } = newStage();
      const workspace = memoryWorkspace(FILES);
      const artifacts = artifactsOf(tierline.project('shop'), { workspace });
      let id = '';
      return {
        async read(input) {
          ({ id } = await artifacts.propose({ name: 'change', ...toPatch(input) } as NewPatch));
        },
        async use() {
          await artifacts.diff(id);
          await artifacts.apply(id);
          await artifacts.undo(id);
          const texts = Object.entries(workspace.texts()).sort();
          if (String(texts) !== String(Object.entries(FILES)))
            throw new Error('Undoing it left other files.');
        },
        stored: async () => (await stored()) + JSON.stringify(workspace.texts()),
        end,
      };
    },
  };
}

export const agentParsers: readonly Parser[] = [
  changes('patches', PATCHES, (patch) => ({ patch })),
  changes('edits', [EDITS], (edits) => ({ edits })),
  textParser(
    'signs of a secret file',
    [`.ssh/id_rsa\n-----BEGIN RSA PRIVATE KEY-----\n${'abcd'.repeat(12)}\n`, 'config/.env.local'],
    (text) => [isSecretPath(text), holdsPrivateKey(text)],
  ),
  {
    name: 'saved tools',
    samples: () => [
      { name: 'weather', description: 'Looks it up.', inputSchema: SCHEMA, code: 'def run(days): return 1' },
    ],
    refusals: ['invalid_option', 'limit_exceeded'],
    cases: 60,
    start() {
      const { tierline, ...stage } = newStage();
      return { ...stage, read: (tool) => savedToolsOf(tierline.project('shop')).save(tool) };
    },
  },
  {
    name: "a saved tool's arguments",
    samples: () => [{ city: 'b@example.com', days: [1, null], unit: 'c' }],
    refusals: ['invalid_option'],
    cases: 40,
    start: () => ({ read: (given) => readArguments(SCHEMA, given, 'weather') }),
  },
  {
    name: 'bulk records',
    samples: () => [['A ticket.', { id: 7, tags: ['late'], text: 'The crate is late.' }]],
    refusals: ['invalid_option'],
    cases: 100,
    start: () => ({ read: (records) => collect(entriesOf(records, new AbortController().signal)) }),
  },
];
