import { readdirSync, writeFileSync } from 'node:fs';
import { anthropicMessages } from '@tierline/providers/anthropic';
import { sqliteStore } from '@tierline/store-sqlite';
import { describe, expect, it } from 'vitest';
import { cli, inEmptyFolder, json, startHost } from './host.fixture.ts';
import { tierline } from './program.fixture.ts';
import { widthOf } from './terminal/text.ts';

const DAY = 86_400_000;
const ids = async (options = '') => (await json(`sessions ${options}`.trim())).sessions.map(({ id }) => id);
const say = async (host, id, content, options = {}) => {
  const session = await host.session(id, options);
  await session.append({ role: 'user', content });
  return session;
};

async function shop() {
  let time = Date.UTC(2020, 0, 2, 3, 4);
  const host = startHost('tierline.db', { now: () => time++ });
  await say(host, 'first', 'Where is my walrus?', { project: 'shop', goal: 'Refund', model: 'gpt-4o' });
  await say(host, 'second', 'Hello', { agent: 'triage' });
  await say(host, 'third', 'Goodbye', { owner: 'ann' });
  return host;
}

inEmptyFolder();

describe('sessions', () => {
  it('lists the latest first', async () => {
    await shop();
    expect((await cli('sessions')).stdout.replace(/ +\d+ {2}2020/g, ' 2020')).toBe(
      `Id      Agent   Project  Model   Items  Tokens  Changed (UTC)
second  triage                       1 2020-01-02 03:04
  "Hello"
first           shop     gpt-4o      1 2020-01-02 03:04
  Goal: Refund · "Where is my walrus?"\n`,
    );
  });

  it('filters and pages', async () => {
    await shop();
    expect(await ids('--search walrus')).toEqual(['first']);
    expect(await ids('--project shop')).toEqual(['first']);
    expect(await ids('--agent triage')).toEqual(['second']);
    expect(await ids('--owner ann')).toEqual(['third']);
    const more = (await cli('sessions --limit 1')).stdout.trimEnd().split('\n').at(-1);
    expect(await json(`sessions ${more}`)).toMatchObject({ sessions: [{ id: 'first' }], cursor: null });
  });

  it.each(['sessions', 'sessions show wide'])(
    '%s fits a narrow screen, and prints no control',
    async (line) => {
      const text = `\u001b]0;title\u0007\u009b2J\u202e${'你好 😀 '.repeat(30)}\r\nend`;
      const session = await say(startHost(), 'wide', text, { goal: text });
      await session.rename('\u001b[31mred');
      await session.checkpoint('\u001b[2J');
      const lines = (await cli(line, { env: { COLUMNS: '30' } })).stdout.split('\n');
      expect(lines.join('')).toContain('\\u001b[31mred');
      expect(lines.filter((row) => widthOf(row) > 30 || /[\p{Cc}\u202e]/u.test(row))).toEqual([]);
    },
  );

  it('says why a list is empty', async () => {
    const host = startHost();
    const session = await say(host, 'a', 'Hi', { owner: 'ann lee' });
    expect((await cli('sessions')).stdout).toContain("Other owners have some. Try --owner 'ann lee'.");
    const list = async (...args) => (await tierline(['sessions', '--owner', 'ann lee', ...args])).stdout;
    expect(await list('--search', 'walrus')).toContain('No session matches');
    await session.archive();
    expect(await list()).toContain('Add --archived');
    await session.delete();
    expect(await list()).toBe('There are no sessions in tierline.db.\n');
  });

  it("shows a live host's session, what it awaits, and the timeline", async () => {
    const session = await startHost().session('live');
    const { pack } = await session.prepare(anthropicMessages, {
      model: 'claude-sonnet-4-5',
      max_tokens: 100,
      messages: [{ role: 'user', content: 'Hi' }],
    });
    const { id } = await session.checkpoint('before lunch', { keep: true });
    const { stdout } = await cli('sessions show live');
    expect(stdout).toContain('In use:');
    expect(stdout).toContain(`The request ${pack.id} has no recorded reply.`);
    expect(stdout).toMatch(new RegExp(`${id} .* manual .* never\n  before lunch\n`));
    expect(await json('sessions show live')).toMatchObject({
      session: { model: 'claude-sonnet-4-5' },
      recovery: { status: 'in-use' },
      checkpoints: [{ id }],
    });
  });

  it('renames, archives and deletes, with options on either side of the subcommand', async () => {
    const host = await shop();
    await cli('sessions --owner ann rename third Farewell');
    expect((await host.sessions({ owner: 'ann' })).sessions).toMatchObject([
      { id: 'third', name: 'Farewell' },
    ]);
    await cli('sessions archive second --agent triage');
    expect([await ids(), await ids('--archived'), await ids('--all')]).toEqual([
      ['first'],
      ['second'],
      ['second', 'first'],
    ]);
    await cli('sessions unarchive second --agent triage');
    expect(await cli('sessions delete first')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Add --yes'),
    });
    expect(await ids()).toEqual(['second', 'first']);
    expect((await cli('sessions delete first --yes')).stdout).toBe('Deleted "first".\n');
    expect(await ids()).toEqual(['second']);
  });

  it.each([
    ['sessions', 0, /^$/],
    ['sessions show first', 0, /^$/],
    ['sessions prune --dry-run', 0, /^$/],
    ['export first', 0, /^$/],
    ['export --project shop', 0, /^$/],
    ['sessions show typo', 1, /not_found: .*List the ids/],
    ['sessions show second', 1, /not_found: .*--agent triage/],
    ['sessions delete third --yes', 1, /not_found: .*--owner ann/],
    ['sessions rename typo name', 1, /not_found/],
    ['export typo', 1, /not_found/],
    ['export --project typo', 1, /not_found: Found no project/],
    ['sessions retention --project typo', 1, /not_found: Found no project/],
    ['sessions retention --project shop --max-age 6m', 2, /hours, days, weeks or years/],
    ['sessions prune --agent triage', 2, /takes no --agent/],
    ['sessions prune --owner ann --all-owners', 2, /contradicts/],
    ['sessions delete first second --yes', 2, /too many arguments/],
    ['sessions first', 2, /has no command "first"/],
  ])('%s changes nothing', async (line, status, message) => {
    await shop();
    const store = sqliteStore('tierline.db');
    const rows = () => Promise.all(['', 'ann'].map((owner) => store.listSessions({ owner, limit: 100 })));
    const before = await rows();
    expect(await cli(line)).toMatchObject({ status, stderr: expect.stringMatching(message) });
    expect(await rows()).toEqual(before);
    await store.close();
  });

  it.each(['sessions', 'sessions show a', 'sessions prune', 'export a -o a.json', 'backup copy.db'])(
    '%s creates no database',
    async (line) => {
      writeFileSync('empty.db', '');
      for (const db of ['missing.db', 'empty.db'])
        expect((await cli(`${line} --db ${db}`)).stderr).toMatch(
          /^tierline: not_found: There is no database/,
        );
      expect(readdirSync('.')).toEqual(['empty.db']);
    },
  );
});

describe('retention', () => {
  it('is set, rehearsed and applied, for one owner unless all are asked for', async () => {
    const past = startHost('tierline.db', { now: () => Date.now() - 40 * DAY });
    await say(past, 'old', 'Hi', { project: 'shop' });
    await say(past, 'hers', 'Hi', { project: 'shop', owner: 'ann' });
    await (await say(past, 'kept', 'Hi', { project: 'shop' })).checkpoint('mine', { keep: true });
    await say(startHost(), 'new', 'Hi', { project: 'shop' });

    expect(await json('sessions retention --project shop')).toEqual({ project: 'shop', maxAgeMs: null });
    expect((await cli('sessions retention --project shop --max-age 4w')).stdout).toContain('for 28 days');
    await cli('sessions retention --project shop --owner ann --max-age 30d');
    expect((await cli('sessions prune --dry-run')).stdout).toMatch(
      /^To be deleted\n.*\nold .*Spared .*\nkept .*Would delete 1 session\./s,
    );
    expect(await ids()).toEqual(['new', 'kept', 'old']);
    await cli('sessions prune');
    expect([await ids(), await ids('--owner ann')]).toEqual([['new', 'kept'], ['hers']]);
    expect(await json('sessions prune --all-owners')).toMatchObject({ deleted: [{ id: 'hers' }] });
    expect((await cli('sessions retention --project shop --max-age forever')).stdout).toContain('for good');
  });
});
