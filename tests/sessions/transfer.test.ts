import { Readable } from 'node:stream';
import { createTierline } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { nextChecksum } from '../../packages/core/src/transfer/export-format.ts';
import { forAll } from '../support/for-all.ts';
import { everythingIn, intercept, outage } from '../support/stores.ts';
import { exportSample, fillSample, readSample, readSession } from './sample.ts';
import { exchange, exported, failure, kinds, nextRequest, textsOf, turns, user, world } from './world.ts';

async function sample(kind: any = 'memory') {
  const context = world(kind);
  await fillSample(context.tierline);
  return { ...context, text: await exportSample(context.tierline) };
}

const outcomes = ({ sessions, projects }) =>
  [...sessions, ...projects].map(({ id, outcome }) => `${id} ${outcome}`);

/** An export after a change, with a checksum that fits. */
function forged(text, change) {
  const entries = JSON.parse(text).slice(0, -1);
  change(entries);
  return JSON.stringify([
    ...entries,
    { checksum: entries.reduce((sum, entry) => nextChecksum(sum, JSON.stringify(entry)), '') },
  ]);
}

describe.each(kinds.flatMap((from) => kinds.map((to) => [from, to])))(
  'a project from %s to %s',
  (from, to) => {
    it('has the same items, replayed bytes, checkpoints, hits and costs, also when imported twice', async () => {
      const { tierline: source, text } = await sample(from);
      const { tierline, disk } = world(to);
      expect(outcomes(await tierline.import(source.project('harbour').export()))).toEqual([
        'main added',
        'fork added',
        'task added',
        'harbour added',
      ]);
      const expected = await readSample(source);
      expect(expected.main.replays.join()).toMatch(
        /erased.*tierline_summary.*tierline_recall.*tierline_file/,
      );
      expect(await readSample(tierline)).toEqual(expected);

      const stored = await everythingIn(disk.open());
      expect(outcomes(await tierline.import(text))).toEqual([
        'main unchanged',
        'fork unchanged',
        'task unchanged',
        'harbour unchanged',
      ]);
      expect(await everythingIn(disk.open())).toBe(stored);
      expect(await exportSample(tierline)).toBe(text);
      for (const id of ['main', 'fork', 'task']) {
        const [here, there] = [await tierline.session(id), await source.session(id)];
        expect(await nextRequest(here)).toBe(await nextRequest(there));
      }
    });
  },
);

describe('an import', () => {
  it('changes nothing in the store that wrote it', async () => {
    const { tierline, text, disk } = await sample();
    const stored = await everythingIn(disk.open());
    await tierline.import(text);
    expect(await everythingIn(disk.open())).toBe(stored);
  });

  it('brings an earlier copy up to date, and leaves a later one alone', async () => {
    const { tierline: source, text, clock } = await sample();
    const { tierline } = world('sqlite');
    await tierline.import(text);
    clock.now += 1000;
    const main = await source.session('main');
    await exchange(main, 'Where does the ferry lie now?');
    await main.memories.remove((await main.memories.list())[0].id);
    await main.deleteCheckpoint((await main.checkpoints())[0].id);
    await (await source.session('task')).rename('Renamed');
    await source.project('harbour').addFiles([{ path: 'notes/berths.md', content: 'The ferry has sunk.' }]);
    expect(outcomes(await tierline.import(await exportSample(source))).sort()).toEqual([
      'fork unchanged',
      'harbour updated',
      'main updated',
      'task updated',
    ]);
    await tierline.import(text);
    expect(await readSample(tierline)).toEqual(await readSample(source));
  });

  it('refuses a session that has gone on differently on both sides, and imports none of the others', async () => {
    const { tierline: source, text } = await sample();
    const { tierline, disk } = world();
    await tierline.import(text);
    await (await tierline.session('task')).append(user('Here'));
    await (await source.session('task')).append(user('There'));
    await (await source.session('main')).append(user('More'));
    await (await source.session('new', { project: 'harbour' })).append(user('New'));
    const stored = await everythingIn(disk.open());
    await expect(tierline.import(await exportSample(source))).rejects.toMatchObject(
      failure('conflict', /"task" has gone on differently/),
    );
    expect(await everythingIn(disk.open())).toBe(stored);
  });

  it('never brings back what was erased, and an erasure reaches the forks that came with it', async () => {
    const { text } = await sample();
    const { tierline, disk } = world();
    await tierline.import(text);
    const main = await tierline.session('main');
    const [{ item }] = await main.search('moor bow first', { limit: 1 });
    await main.erase(item.id);
    await tierline.import(text);
    expect(await disk.contents()).not.toContain('bow first');
  });

  it('keeps the checkpoints that were asked for here, and refuses to undo what was done here', async () => {
    const [source, copy] = [world(), world()];
    const there = await source.tierline.session('chat');
    await there.checkpoint('shared');
    const sync = () => copy.tierline.import(there.export());
    await sync();
    const here = await copy.tierline.session('chat');
    await here.keepCheckpoint((await here.checkpoints())[0].id);
    await there.deleteCheckpoint((await there.checkpoints())[0].id);
    await there.append(user('One'));
    await sync();
    expect(await here.checkpoints()).toMatchObject([{ label: 'shared', keep: true }]);

    await there.append(user('Two'));
    copy.clock.now += 1000;
    await here.rename('Mine');
    await expect(sync()).rejects.toMatchObject({ code: 'conflict' });
    source.clock.now += 2000;
    await here.checkpoint('mine');
    await there.checkpoint('theirs');
    await expect(sync()).rejects.toMatchObject({ code: 'conflict' });
  });

  it('notices turns that differ, after an erasure here', async () => {
    const there = await world().tierline.session('chat');
    const [{ id }] = await there.append(user('The key is 4417.'));
    const { tierline } = world();
    await tierline.import(there.export());
    const here = await tierline.session('chat');
    await here.erase(id);
    await here.append(user('Here'));
    await there.append(user('There'));
    await expect(tierline.import(there.export())).rejects.toMatchObject({ code: 'conflict' });
  });

  it('lets an erasure find relatives that came in any order, and keeps an old export of one out', async () => {
    const parent = await world().tierline.session('parent');
    const [{ id }] = await parent.append(user('The key is 4417.'));
    const [fork, other] = [await parent.fork(), await parent.fork()];
    const { tierline, disk } = world();
    for (const session of [fork, parent]) await tierline.import(session.export());
    await (await tierline.session('parent')).erase(id);
    await expect(tierline.import(other.export())).rejects.toMatchObject(failure('conflict', /erased here/));
    expect(await disk.contents()).not.toContain('key is');
  });

  it('still owes the wiping of an erased item after an update', async () => {
    const { start, disk } = world();
    const store = intercept(disk.open(), (method, _, proceed) =>
      method === 'purge' ? Promise.reject(outage()) : proceed(),
    );
    const tierline = start({ store });
    const session = await tierline.session('chat');
    const [{ id }] = await session.append(user('The key is 4417.'));
    await expect(session.erase(id)).rejects.toMatchObject(failure('store_failed'));
    const elsewhere = world().tierline;
    await elsewhere.import(session.export());
    const copy = await elsewhere.session('chat');
    await copy.append(user('And on.'));
    expect((await tierline.import(copy.export())).sessions).toMatchObject([{ outcome: 'updated' }]);
    expect((await session.recovery()).inFlight).toEqual([{ kind: 'erasure' }]);
  });

  it("leaves no process with a deleted session's records in its cache", async () => {
    const { tierline, start } = world();
    const first = await tierline.session('chat');
    await first.append(user('Hello'));
    const text = await exported(first);
    const other = await start().session('chat');
    await exchange(other, 'Old question');
    await first.delete();
    await tierline.import(text);
    await exchange(await tierline.session('chat'), 'New question');
    const { request, pack } = await exchange(other, 'Next');
    expect(request.messages.map(({ content }) => content)).toEqual([
      'Hello',
      'New question',
      'Noted.',
      'Next',
    ]);
    expect(await start().replay(pack.id)).toEqual(request);
  });

  it('brings back a deleted session whose fork lives on', async () => {
    const { tierline, text } = await sample();
    const expected = await readSession(tierline, 'main');
    await (await tierline.session('main')).delete();
    expect(outcomes(await tierline.import(text))).toContain('main added');
    expect(await readSession(tierline, 'main')).toEqual(expected);
  });

  it('takes one session for another owner and id, beside another project of the same name', async () => {
    const { tierline: source } = await sample();
    const text = await exported(await source.session('fork'));
    const { tierline } = world();
    const options = { owner: 'bob' };
    await tierline
      .project('harbour', options)
      .addFiles([{ path: 'own.md', content: 'Bob has his own ferry.' }]);
    await (await tierline.session('fork', options)).append(user('Taken'));
    await expect(tierline.import(text, options)).rejects.toMatchObject(failure('conflict', /another id/));
    expect(await tierline.import(text, { ...options, id: 'copy' })).toEqual({
      sessions: [{ id: 'copy', agent: '', owner: 'bob', outcome: 'added' }],
      projects: [],
    });
    const [copy, original] = [
      await readSession(tierline, 'copy', options),
      await readSession(source, 'fork'),
    ];
    expect([copy.items, copy.replays]).toEqual([original.items, original.replays]);
    expect(copy.hits[1]).toContain('Bob has his own ferry.');
    await expect(tierline.import(text, { ...options, id: 'third' })).rejects.toMatchObject(
      failure('conflict', /as "copy"/),
    );
    await expect(tierline.import(text, { owner: 'eve' })).rejects.toMatchObject({ code: 'conflict' });
    await expect(tierline.import(await exportSample(source), options)).rejects.toMatchObject(
      failure('conflict', /project "harbour"/),
    );
  });

  it('takes the place of a session and a project that were only opened', async () => {
    const { tierline: source, text } = await sample();
    const { tierline } = world();
    const project = tierline.project('harbour');
    const other = await tierline.session('other', { project: 'harbour' });
    await tierline.session('main');
    expect(await project.files()).toEqual([]);
    await tierline.import(text);
    expect(await project.files()).toEqual(await source.project('harbour').files());
    expect((await other.search('cocoa'))[0].item.text).toContain('cocoa');
  });

  it('shows nothing until it ends, and clears away what a killed one left', async () => {
    const source = await world().tierline.session('long');
    await source.append(turns(1500));
    const text = await exported(source);
    const { tierline, start, clock, disk } = world();
    let reached = () => {};
    const halfway = new Promise<void>((resolve) => {
      reached = resolve;
    });
    let stop = () => {};
    const killed = start().import(
      (async function* () {
        yield text.slice(0, -1000);
        reached();
        await new Promise<void>((resolve) => {
          stop = resolve;
        });
      })(),
    );
    await halfway;
    expect((await tierline.sessions()).sessions).toEqual([]);
    await expect(tierline.import(text)).rejects.toMatchObject(failure('conflict', /being imported/));
    await tierline.applyRetention();
    expect(await disk.contents()).toContain('Message 500 ');
    clock.now += 60_000;
    await tierline.applyRetention();
    expect(await disk.contents()).toBe('[]');
    await tierline.import(text);
    stop();
    await expect(killed).rejects.toMatchObject({ code: 'export_truncated' });
    expect(await textsOf(await tierline.session('long'))).toHaveLength(1500);
  });

  it('leaves nothing behind when the store fails at any one write', async () => {
    const { text } = await sample();
    for (let failing = 1; ; failing++) {
      const { start, disk } = world();
      let writes = 0;
      const store = intercept(disk.open(), (method, _, proceed) =>
        ['commit', 'batch'].includes(method) && ++writes === failing
          ? Promise.reject(new Error('no room'))
          : proceed(),
      );
      const error = await start({ store })
        .import(text)
        .then(
          () => undefined,
          (thrown) => thrown,
        );
      if (!error) return expect(failing).toBeGreaterThan(8);
      expect([error.code, await disk.contents()]).toEqual(['store_failed', '[]']);
    }
  });
});

describe('an export', () => {
  it('holds the session as it was at the start, while writing goes on, and fails at an erasure', async () => {
    const session = await world().tierline.session('chat');
    const [first] = await session.append(turns(600));
    const before = await exported(session);
    let during = '';
    for await (const piece of session.export()) {
      during += piece;
      await session.append(user('Meanwhile'));
    }
    expect(during).toBe(before);
    const erasing = async () => {
      for await (const _ of session.export()) await session.erase(first.id);
    };
    await expect(erasing()).rejects.toMatchObject(failure('conflict', /during the export/));
  });

  it('leaves out a project that the session has not quoted', async () => {
    const { tierline } = world();
    await tierline.project('p').addFiles([{ path: 'private.md', content: 'Salaries' }]);
    const session = await tierline.session('chat', { project: 'p' });
    await exchange(session, 'Hello');
    const text = await exported(session);
    expect(text).not.toContain('Salaries');
    const other = world().tierline;
    await other.import(text);
    await other.project('p').memories.add('The kettle is broken.');
    expect(await (await other.session('chat')).search('kettle')).toHaveLength(1);
  });
});

describe('the reader of exports', () => {
  let text: string;
  beforeAll(async () => {
    const tierline = createTierline({ store: memoryStore() });
    await fillSample(tierline);
    text = await exportSample(tierline);
    await tierline.close();
  });

  async function refused(source, options = {}) {
    const { tierline, disk } = world('memory', options);
    const error = await tierline.import(source).then(
      () => undefined,
      (thrown) => thrown,
    );
    expect(await disk.contents()).toBe('[]');
    return error;
  }

  const bytesOf = (size) => {
    const bytes = Buffer.from(text);
    return Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
      bytes.subarray(index * size, (index + 1) * size),
    );
  };

  it.each<[string, () => any]>([
    [
      'a byte order mark, CRLF and blank lines',
      () => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n\r\n')}`),
    ],
    ['a string with a byte order mark', () => `\ufeff${text}`],
    ['indented JSON', () => JSON.stringify(JSON.parse(text), null, 2)],
    ['JSON Lines', () => JSON.parse(text).map(JSON.stringify).join('\n')],
    ['a byte at a time', () => bytesOf(1)],
    ['a Node stream', () => Readable.from(bytesOf(1000))],
    ['a web stream', () => new Blob([text]).stream()],
    ['a Blob', () => new Blob([text])],
  ])('reads %s', async (_, source) => {
    const tierline = createTierline({ store: memoryStore() });
    await tierline.import(source());
    expect(await exportSample(tierline)).toBe(text);
    await tierline.close();
  });

  it('refuses one that is cut anywhere', async () => {
    const bytes = Buffer.from(text);
    const lineEnds = [...text.matchAll(/\n/g)].map(({ index }) =>
      Buffer.byteLength(text.slice(0, index + 1)),
    );
    const cuts = [
      0,
      1,
      bytes.indexOf('会') + 1,
      bytes.length - 2,
      ...lineEnds.slice(0, -1).filter((_, index) => index % 23 === 0),
      ...lineEnds.slice(-3, -1),
    ];
    for (const cut of cuts)
      expect([cut, await refused(bytes.subarray(0, cut))]).toMatchObject([
        cut,
        failure('export_truncated', /cut short/),
      ]);
  });

  it('refuses a newer one, naming both versions', async () => {
    expect(await refused(text.replace('"version":1', '"version":2'))).toMatchObject({
      code: 'export_too_new',
      facts: { found: 2, supported: 1 },
    });
    expect(await refused(text.replace('"state":{"version":1', '"state":{"version":9'))).toMatchObject({
      code: 'export_too_new',
    });
  });

  it('refuses what is no export, or was changed', async () => {
    for (const source of [
      '# Notes',
      '{"messages":[]}',
      '[1]',
      '[[',
      Buffer.from(text, 'utf16le'),
      Buffer.of(0xff, 0xfe),
    ]) {
      expect(await refused(source)).toMatchObject({ code: 'export_damaged' });
    }
    expect(await refused(text.replace('bow first', 'aft first'))).toMatchObject(
      failure('export_damaged', /checksum/),
    );
    expect(await refused(text.replace(/\n.*"item","seq":3,.*/, ''))).toMatchObject(
      failure('export_damaged', /missing/),
    );
    expect(await refused(text + text)).toMatchObject({ code: 'export_damaged' });
    for (const source of [undefined, 7, {}, [7]])
      expect(await refused(source)).toMatchObject({ code: 'invalid_option' });
    const broken = Readable.from(
      (async function* () {
        yield text.slice(0, 5000);
        throw new Error('the cable came out');
      })(),
    );
    expect(await refused(broken)).toMatchObject(failure('unreadable_file', /cable/));
  });

  it('refuses references that would send a reader in circles, even with the right checksum', async () => {
    const recordOf = (entries, stream) => entries.findLast((entry) => entry.stream === stream).record;
    const changes = [
      (entries) => recordOf(entries, 'item').splice(2, 1, 10 ** 6),
      (entries) => recordOf(entries, 'item').splice(5, 1, 10 ** 6),
      (entries) => recordOf(entries, 'item').splice(7, 1, 1e300),
      (entries) => Object.assign(entries[1], { updatedAt: 1e300 }),
      (entries) => Object.assign(entries[1].state, { lastModel: {} }),
      (entries) => Object.assign(recordOf(entries, 'boundary'), { previous: 99 }),
      (entries) => recordOf(entries, 'pack').splice(2, 1, [1, 10 ** 12, 0]),
      (entries) => Object.assign(entries[1].state, { head: 10 ** 6 }),
      (entries) => Object.assign(entries[1], { agent: '\u0001project' }),
    ];
    for (const change of changes)
      expect(await refused(forged(text, change))).toMatchObject({ code: 'export_damaged' });
  });

  it('refuses a record that later calls could not read, even with the right checksum', async () => {
    const recordOf = (entries, stream) => entries.findLast((entry) => entry.stream === stream).record;
    const pieceWith = (entries, field) => entries.find(({ record }) => record?.[field]).record;
    const changes = [
      (entries) => recordOf(entries, 'item').splice(9, 1, {}),
      (entries) => recordOf(entries, 'item').splice(8, 1, []),
      (entries) => recordOf(entries, 'pack').splice(3, 1, recordOf(entries, 'item')[0]),
      (entries) => recordOf(entries, 'charge').splice(0, 1, 10 ** 6),
      (entries) => Object.assign(recordOf(entries, 'boundary'), { summary: null }),
      (entries) => Object.assign(recordOf(entries, 'checkpoint').state, { pins: 1 }),
      (entries) => Object.assign(entries[1].state, { passing: [[1, 1]] }),
      (entries) => Object.assign(pieceWith(entries, 'fields'), { fields: [['model', '{']] }),
    ];
    for (const change of changes)
      expect(await refused(forged(text, change)), String(change)).toMatchObject({ code: 'export_damaged' });
  });

  it('refuses what is past a limit, by its name', async () => {
    const small = { limits: { importBytes: 1000 } };
    for (const source of [text, new Blob([text]), bytesOf(100)])
      expect(await refused(source, small)).toMatchObject(failure('limit_exceeded', /importBytes/));
    expect(await refused(`[{"a":${'['.repeat(10 ** 6)}`)).toMatchObject(failure('limit_exceeded', /nesting/));
    const begun = `[${JSON.stringify(JSON.parse(text)[0])},{"a":`;
    for (const value of ['{},', '0,'])
      expect(await refused(`${begun}[${value.repeat(4_100_000)}`)).toMatchObject(
        failure('limit_exceeded', /values/),
      );
    expect(await refused(`[{"a":"${'x'.repeat(5000)}`)).toMatchObject(
      failure('export_damaged', /not a Tierline/),
    );
    expect(await refused(`${begun}"${'x'.repeat(2 ** 21)}`, { limits: { itemBytes: 1000 } })).toMatchObject(
      failure('limit_exceeded', /itemBytes/),
    );
  });

  it('gives a typed error for any changed character', () =>
    forAll(fc.tuple(fc.nat(10 ** 7), fc.constantFrom(...'"{}[]\\0n-:')), 40, async ([at, sign]) => {
      const place = at % (text.length - 1);
      // Between entries, a comma or a line break means nothing.
      if (text[place] === sign || text[place] === '\n') return;
      expect((await refused(text.slice(0, place) + sign + text.slice(place + 1)))?.code).toMatch(/^export_/);
    }));
});
