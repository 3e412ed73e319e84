import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hidePasswords, isPostgres, nameOf } from '../../../packages/cli/src/database/location.ts';
import { parseRemote } from '../../../packages/cli/src/git/remote.ts';
import { decodeText } from '../../../packages/cli/src/input/decode-text.ts';
import { parseTranscript } from '../../../packages/cli/src/input/transcript.ts';
import { readEnvFile } from '../../../packages/cli/src/studio/env-file.ts';
import { Words } from '../../../packages/cli/src/studio/search/words.ts';
import { excerpt, wrap } from '../../../packages/cli/src/terminal/text.ts';
import { IgnorePatterns } from '../../../packages/files/src/ignore-patterns.ts';
import { dialects, openai } from '../../support/dialects.ts';
import { type Parser, textParser } from '../parser.ts';
import { toJson } from '../places.ts';
import { PROSE } from './prose.ts';
import { requestsIn } from './wire-samples.ts';

const REFUSALS = [
  'unreadable_file',
  'invalid_request',
  'invalid_message',
  'limit_exceeded',
  'invalid_option',
] as const;

const readTranscript = (text: string): unknown =>
  parseTranscript(decodeText(Buffer.from(text), 'chat.json'), 'chat.json');

async function readEnv(text: string): Promise<unknown> {
  const folder = mkdtempSync(join(tmpdir(), 'tierline-test-'));
  writeFileSync(join(folder, '.env'), text);
  return readEnvFile(join(folder, '.env')).finally(() => rmSync(folder, { recursive: true }));
}

const [request] = requestsIn(openai);

export const commandParsers: readonly Parser[] = [
  textParser(
    'the text of a transcript',
    [request?.messages.map(toJson).join('\n'), JSON.stringify(request, undefined, 2)],
    readTranscript,
    REFUSALS,
  ),
  {
    name: 'the content of a transcript',
    samples: () => dialects.map((dialect) => requestsIn(dialect)[0]),
    refusals: REFUSALS,
    cases: 300,
    start: () => ({ read: (value) => readTranscript(toJson(value)) }),
  },
  textParser('.env files', ['# Keys\nexport A_KEY="sk-1 2" # mine\r\nB=\'x\'\nC = y\n'], readEnv),
  textParser('.gitignore files', ['# Built\n/dist/\n*.log\n!keep.log\nsrc/**/[a-c]?.ts\n\\#a\\ \n'], (text) =>
    new IgnorePatterns(text).ignores(['src', 'cart', 'a1.ts'], false),
  ),
  textParser(
    'git addresses',
    ['https://ada:pass@example.com:8443/shop/cart.git/?a=b', 'git@example.com:shop/cart.git'],
    parseRemote,
    ['invalid_option'],
  ),
  textParser(
    'database addresses',
    ['postgres://ada:pass@example.com:5432/chat?password=x', 'data/chat.db'],
    (text) => [hidePasswords(text), nameOf(text), isPostgres(text)],
    ['invalid_option'],
  ),
  textParser("the Studio's search words", PROSE, (text) => new Words(text).passageOf(text)),
  textParser('text for the terminal', PROSE, (text) => [wrap(text, 80), excerpt(text, 80)]),
];
