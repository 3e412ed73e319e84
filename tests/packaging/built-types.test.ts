import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { beforeAll, describe, expect, it } from 'vitest';
import { entryPoints, umbrellaEntryPoints } from '../../scripts/entry-points.ts';
import { createConsumer } from './consumer.ts';

const imports = [...entryPoints, ...umbrellaEntryPoints]
  .map(({ specifier }, index) => `export * as module${index} from '${specifier}';`)
  .join('\n');

const usage = (core: string, prefix: string) => `${imports}
  import { createTierline } from '${core}';
  import { anthropicMessages } from '${prefix}/providers/anthropic';
  import { sqliteStore } from '${prefix}/store-sqlite';

  export async function turn(): Promise<number> {
    const session = await createTierline({ store: sqliteStore('chat.db') }).session('chat');
    // @ts-expect-error: the SDK's types have come through, and have no such role
    await session.prepare(anthropicMessages, { model: 'm', max_tokens: 1, messages: [{ role: 'tool', content: '' }] });
    return (await session.prepare(anthropicMessages, { model: 'm', max_tokens: 1, messages: [] })).request.max_tokens;
  }`;

let project: string;
beforeAll(() => {
  project = createConsumer(['dependencies', 'peerDependencies'], ['@types/react']);
  return () => rmSync(project, { recursive: true });
});

it.each([
  { module: 'nodenext', moduleResolution: 'nodenext', extensions: ['mts', 'cts'] },
  // That SDK has only ESM declarations, so under node16 no CommonJS file can import it, ours or a user's.
  {
    module: 'node16',
    moduleResolution: 'node16',
    extensions: ['mts', 'cts'],
    known: Array(2).fill(
      expect.stringMatching(/gemini\/index\.d\.cts: .* is a CommonJS module .*"@google\/genai"/),
    ),
  },
  { module: 'commonjs', moduleResolution: 'node10', extensions: ['ts'] },
])(
  'the declarations compile with moduleResolution $moduleResolution',
  ({ extensions, known = [], ...settings }) => {
    const files = extensions.flatMap((extension) =>
      [usage('tierline', 'tierline'), usage('@tierline/core', '@tierline')].map((code, index) => {
        const file = join(project, `usage-${index}.${extension}`);
        writeFileSync(file, code);
        return file;
      }),
    );
    const json = { ...settings, strict: true, target: 'es2022', lib: ['es2022', 'webworker'], types: [] };
    const program = ts.createProgram(files, ts.convertCompilerOptionsFromJson(json, project).options);
    // Third-party declarations lie outside the project, behind links.
    const ours = program.getSourceFiles().filter(({ fileName }) => fileName.includes('tierline-consumer-'));
    const errors = ours
      .flatMap((file) => program.getSemanticDiagnostics(file))
      .map((error) => `${error.file?.fileName}: ${ts.flattenDiagnosticMessageText(error.messageText, '\n')}`);
    expect(ours.length).toBeGreaterThan(files.length);
    expect(errors).toEqual(known);
  },
);

describe.each(['tierline', '@tierline'])('the declarations of %s', (prefix) => {
  // That the code loads without any SDK at all is shown in built-code.test.ts.
  it.each([
    ['providers', []],
    ['providers/anthropic', ['@anthropic-ai/sdk']],
    ['providers/openai', ['openai']],
    ['providers/gemini', ['@google/genai']],
    ['providers/ai-sdk', ['ai']],
  ])('/%s import these SDKs and no other: %j', (subpath, expected) => {
    const files = ['mts', 'cts'].map((extension) => join(project, `one-vendor.${extension}`));
    for (const file of files) writeFileSync(file, `export * from '${prefix}/${subpath}';`);
    const json = { module: 'node16', noLib: true, types: [] };
    const program = ts.createProgram(files, ts.convertCompilerOptionsFromJson(json, project).options);
    const ours = program.getSourceFiles().filter(({ fileName }) => fileName.includes('tierline-consumer-'));
    const sdks = ours
      .flatMap(({ text }) => ts.preProcessFile(text).importedFiles)
      .flatMap(
        ({ fileName }) => /^(?:@anthropic-ai\/sdk|openai|@google\/genai|ai)(?=$|\/)/.exec(fileName) ?? [],
      );
    expect(ours.length).toBeGreaterThan(files.length);
    expect([...new Set(sdks)]).toEqual(expected);
  });
});
