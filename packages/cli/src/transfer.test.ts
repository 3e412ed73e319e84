import { randomBytes } from 'node:crypto';
import {
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { Readable, Writable } from 'node:stream';
import { anthropicMessages } from '@tierline/providers/anthropic';
import { sqliteStore } from '@tierline/store-sqlite';
import { describe, expect, it } from 'vitest';
import { cli, inEmptyFolder, json, startHost } from './host.fixture.ts';
import { run } from './program.ts';

const files = () => readdirSync('.').filter((name) => !name.startsWith('tierline.db'));
const refusal = (status, message) => ({ status, stdout: '', stderr: expect.stringMatching(message) });

/** A live host whose session has been compacted, with each request as it was sent. */
async function chat({ turns = 1, owner = undefined } = {}) {
  const host = startHost();
  const session = await host.session('chat', { project: 'shop', budget: 2000, owner });
  const sent = new Map();
  for (let turn = 0; turn < turns; turn++) {
    const messages = [
      { role: 'user', content: `Café 你好 😀 \u001b[2J ${turn}. ${'The walrus sleeps. '.repeat(30)}` },
    ];
    const body = { model: 'claude-sonnet-4-5', max_tokens: 100, messages };
    const { request, pack } = await session.prepare(anthropicMessages, body, { history: 'new' });
    sent.set(pack.id, JSON.stringify(request));
    await session.append({ role: 'assistant', content: `Noted ${turn}.` });
  }
  return { host, session, sent };
}

async function expectReplays(db, sent) {
  const copy = startHost(db);
  for (const [packId, request] of sent) expect(JSON.stringify(await copy.replay(packId))).toBe(request);
}

inEmptyFolder();

describe('export, import and backup', () => {
  it.each([
    ['a session', 'export chat -o out.json', 'import out.json --db copy.db'],
    ['a project', 'export --project shop -o out.json', 'import out.json --db copy.db'],
    ['the database', 'backup copy.db'],
  ])('carry %s from under a live host, with the same replayed bytes', async (_name, ...lines) => {
    const { session, sent } = await chat({ turns: 14 });
    expect(await session.compactions()).not.toEqual([]);
    for (const line of lines) expect(await cli(line)).toMatchObject({ status: 0 });
    expect(files().filter((name) => name !== 'out.json')).toEqual(['copy.db']);
    await expectReplays('copy.db', sent);
  });

  it.each([
    ['export chat -o out', /"tierline":"export"/],
    ['backup out', /^SQLite format 3/],
  ])('%s replaces a file only with --force, and never the database', async (line, content) => {
    const { session } = await chat();
    writeFileSync('out', 'mine');
    expect(await cli(line)).toEqual(refusal(1, /conflict: .*Add --force/));
    expect(readFileSync('out', 'utf8')).toBe('mine');
    await cli(`${line} --force`);
    expect(readFileSync('out', 'utf8')).toMatch(content);
    expect(statSync('out').mode & 0o077).toBe(0);

    symlinkSync('tierline.db', 'soft');
    linkSync('tierline.db', 'hard');
    for (const name of ['./tierline.db', 'soft', 'hard', 'tierline.db-wal', 'tierline.db-journal'])
      expect(await cli(`${line.replace(/out$/, name)} --force`)).toEqual(refusal(2, /side files/));
    expect(await json('sessions')).toMatchObject({ sessions: [{ id: session.id }] });
  });
});

describe('export', () => {
  it('takes its format from --format, or else from the name', async () => {
    await chat();
    await cli('export chat -o a.MD');
    await cli('export chat -o b.md --format json');
    expect(readFileSync('a.MD', 'utf8')).toMatch(/^# chat\n/);
    expect(readFileSync('a.MD', 'utf8')).toBe((await cli('export chat --format markdown')).stdout);
    expect(readFileSync('b.md', 'utf8')).toBe((await cli('export chat')).stdout);
  });

  it('sends no control sequence to a terminal', async () => {
    await chat();
    const { stdout } = await cli('export chat --format md', { terminal: { isTTY: true } });
    expect(stdout).toContain('\\u001b');
    expect(stdout).not.toContain('\u001b');
  });

  it('waits for a slow reader, and stops for one that has gone', async () => {
    const session = await startHost().session('long');
    await session.append(
      Array.from({ length: 8 }, () => ({ role: 'user', content: 'word '.repeat(14_000) })),
    );
    const waiting = [];
    const stdout = new Writable({
      write(chunk, _encoding, done) {
        setTimeout(() => {
          waiting.push(stdout.writableLength - chunk.length);
          done(waiting.length === 3 ? Object.assign(new Error('closed'), { code: 'EPIPE' }) : null);
        }, 20);
      },
    }).on('error', () => undefined);
    const stderr = { write: (text) => waiting.push(text) };
    expect(await run(['export', 'long'], { stdin: Readable.from([]), stdout, stderr, env: {} })).toBe(0);
    expect(waiting).toEqual([0, 0, 0]);
  });

  it('leaves the old file, and no other, when it fails halfway', async () => {
    const session = await startHost().session('long');
    await session.append({ role: 'user', content: 'word '.repeat(20_000) });
    const store = sqliteStore('tierline.db');
    const row = await store.findSession({ owner: '', agent: '', name: 'long' });
    const state = JSON.parse(row.state);
    state.counts.pack++;
    const records = [{ stream: 'pack', seq: 1, payload: 'not JSON' }];
    await store.commit(row, { ...row, state: JSON.stringify(state), records, expectedVersion: row.version });
    await store.close();
    writeFileSync('out.json', 'mine');
    expect(await cli('export long -o out.json --force')).toEqual(refusal(1, /store_damaged/));
    expect([files(), readFileSync('out.json', 'utf8')]).toEqual([['out.json'], 'mine']);
  });

  it.each([
    ['export', 2, /either a session's id or --project/],
    ['export chat --project shop', 2, /either a session's id or --project/],
    ['export --project shop --agent a', 2, /all of its agents/],
    ['export chat --format pdf', 2, /json or markdown/],
    ['export chat -o no/out.json', 1, /unwritable_output: .*folder does not exist/],
    ['export chat -o . --force', 1, /unwritable_output: .*is a directory/],
  ])('refuses %s', async (line, status, message) => {
    await chat();
    expect(await cli(line)).toEqual(refusal(status, message));
    expect(files()).toEqual([]);
  });
});

describe('import', () => {
  it('says what it added, left and updated', async () => {
    const { session } = await chat();
    const pipe = async () =>
      (await cli('import - --db copy.db', { input: (await cli('export chat')).stdout })).stdout;
    expect(await pipe()).toBe('Added: session "chat"\nImported into copy.db: 1 added.\n');
    const host = startHost('copy.db');
    expect((await host.sessions()).sessions).toMatchObject([{ items: 2 }]);
    expect(await pipe()).toMatch(/^Unchanged: /);
    await session.append({ role: 'user', content: 'More' });
    expect(await pipe()).toMatch(/^Updated: /);
    expect((await host.sessions()).sessions).toMatchObject([{ items: 3 }]);
  });

  it("keeps the export's owner and id unless given others", async () => {
    await chat({ owner: 'ann' });
    await cli('export chat --owner ann -o out.json');
    const imported = async (options) => (await json(`import out.json ${options}`)).sessions;
    expect(await imported('--db a.db')).toMatchObject([{ id: 'chat', owner: 'ann' }]);
    expect(await imported('--db b.db --owner bob --id talk')).toMatchObject([{ id: 'talk', owner: 'bob' }]);
    expect(await imported('--db c.db --no-owner')).toMatchObject([{ id: 'chat', owner: '' }]);
  });

  it.each([
    ['UTF-8 with a mark', (text) => Buffer.from(`\uFEFF${text}`)],
    ["PowerShell's UTF-16", (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['big-endian UTF-16 with no mark', (text) => Buffer.from(text, 'utf16le').swap16()],
  ])('reads %s, a byte at a time', async (_name, encode) => {
    const { sent } = await chat();
    const input = Array.from(encode((await cli('export chat')).stdout), (byte) => Uint8Array.of(byte));
    expect(await cli('import - --db copy.db', { input })).toMatchObject({ status: 0 });
    await expectReplays('copy.db', sent);
  });

  it('refuses bad input by its cause, and leaves no database', async () => {
    await chat();
    const { stdout: text } = await cli('export chat');
    mkdirSync('folder');
    for (const [source, input, message] of [
      ['missing.json', '', /unreadable_file: .*no such file/],
      ['folder', '', /unreadable_file: .*is a directory/],
      ['-', '', /export_truncated/],
      ['-', text.slice(0, -30), /export_truncated/],
      ['-', [Buffer.from(text, 'utf16le').subarray(0, -31)], /export_truncated/],
      ['-', text.replace('walrus', 'wombat'), /export_damaged/],
      ['-', (await cli('export chat --format md')).stdout, /export_damaged/],
      ['-', text.replace('"version":1', '"version":99'), /export_too_new/],
      ['- --max-bytes 100', text, /limit_exceeded: .*--max-bytes/],
    ]) {
      expect(await cli(`import ${source} --db copy.db`, { input })).toEqual(refusal(1, message));
      expect(files()).toEqual(['folder']);
    }
  });

  it('does not replace a database that a host creates meanwhile', async () => {
    await chat();
    const { stdout } = await cli('export chat');
    async function* input() {
      await startHost('copy.db').session('theirs');
      yield Buffer.from(stdout);
    }
    expect(await cli('import - --db copy.db', { input: input() })).toEqual(
      refusal(1, /conflict: .*meanwhile/),
    );
    expect(await json('sessions --db copy.db')).toMatchObject({ sessions: [{ id: 'theirs' }] });
  });

  it("does not put a new database beside an old one's log", async () => {
    writeFileSync('copy.db-wal', 'old');
    expect(await cli('import - --db copy.db')).toEqual(refusal(1, /conflict: .*copy\.db-wal/));
  });
});

describe('an encrypted database', () => {
  const [key, newKey, indexKey] = [1, 2, 3].map(() => randomBytes(32).toString('base64'));
  const env = { TIERLINE_KEYS: `k1:${key}`, TIERLINE_INDEX_KEY: indexKey };

  async function encrypted() {
    const { sent } = await chat();
    await cli('export chat -o out.json');
    writeFileSync('chat.json', '[{ "role": "user", "content": "The walrus wakes." }]');
    await cli('import out.json --db secret.db', { env });
    return [...sent.keys()][0];
  }

  it('is opened by every command with the keys, and by none but backup without', async () => {
    const packId = await encrypted();
    for (const line of [
      'sessions --owner nobody',
      'sessions show chat',
      'sessions prune',
      'export chat',
      'import out.json',
      'add chat.json',
      'search walrus',
      'replay chat.json',
      `explain ${packId}`,
    ]) {
      expect(await cli(`${line} --db secret.db`), line).toEqual(
        refusal(1, /wrong_key: .*key id k1\. Set TIERLINE_KEYS .*TIERLINE_INDEX_KEY/),
      );
      expect(await cli(`${line} --db secret.db`, { env }), line).toMatchObject({ status: 0 });
    }
    expect(await cli('backup copy.db --db secret.db')).toMatchObject({ status: 0 });
    expect(readFileSync('copy.db', 'latin1')).not.toContain('walrus');
    const rotated = { ...env, TIERLINE_KEYS: `k1:${key}, k2:${newKey}`, TIERLINE_CURRENT_KEY: 'k2' };
    expect((await cli('export chat --db copy.db', { env: rotated })).stdout).toContain('The walrus sleeps.');
  });

  it('names the variable that is wrong, and never a key', async () => {
    await encrypted();
    for (const [changes, status, message] of [
      [{ TIERLINE_KEYS: '' }, 2, /TIERLINE_KEYS is missing/],
      [{ TIERLINE_KEYS: key }, 2, /TIERLINE_KEYS is not a list of keys/],
      [{ TIERLINE_KEYS: `k1:${key},k1:${newKey}` }, 2, /each id once/],
      [{ TIERLINE_KEYS: `${key}:k1` }, 2, /TIERLINE_KEYS has an id that/],
      [{ TIERLINE_KEYS: 'k1:password' }, 2, /TIERLINE_KEYS \(its key k1\) is not a key of 32 bytes/],
      [{ TIERLINE_KEYS: `k1:${key},k2:${newKey}` }, 2, /TIERLINE_CURRENT_KEY is missing/],
      [{ TIERLINE_INDEX_KEY: '' }, 2, /TIERLINE_INDEX_KEY is missing/],
      [{ TIERLINE_KEYS: `k2:${key}` }, 1, /wrong_key: .*Add k1:KEY to TIERLINE_KEYS/],
      [{ TIERLINE_KEYS: `k1:${newKey}` }, 1, /wrong_key: .*different key k1/],
      [{ TIERLINE_INDEX_KEY: newKey }, 1, /wrong_key: .*Set TIERLINE_INDEX_KEY/],
    ]) {
      const outcome = await cli('sessions --db secret.db', { env: { ...env, ...changes } });
      expect(outcome).toEqual(refusal(status, message));
      expect([key, newKey, indexKey].filter((secret) => outcome.stderr.includes(secret))).toEqual([]);
    }
    expect(await cli('sessions', { env })).toEqual(refusal(1, /is not encrypted\. Unset TIERLINE_KEYS/));
  });
});
