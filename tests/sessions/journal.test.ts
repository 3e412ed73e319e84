import { openaiChat } from '@tierline/providers/openai';
import { describe, expect, it } from 'vitest';
import { collect, completion, exported, failure, kinds, nextRequest, say, user, world } from './world.ts';

describe.each(kinds)('the journal on %s', (kind) => {
  it('keeps the latest value of each key, out of requests and searches', async () => {
    const { tierline, start, disk } = world(kind);
    const session = await tierline.session('chat');
    await session.append(user('Hello'));
    await session.journal.write([
      { key: 'a', value: 'walrus' },
      { key: 'b', value: { n: [1, '\0\ud800'] } },
    ]);
    const [version] = await session.journal.write([{ key: 'a', value: 'narwhal' }]);
    const { journal } = await start().session('chat');
    expect(await journal.getAll(['b', 'none', 'a'])).toMatchObject([
      { value: { n: [1, '\0\ud800'] } },
      undefined,
      { value: 'narwhal', version },
    ]);
    // SQLite's write-ahead log keeps old pages for a while.
    if (kind === 'memory') expect(await disk.contents()).not.toContain('walrus');
    expect(await session.search('narwhal')).toEqual([]);
    expect(await nextRequest(session)).not.toContain('narwhal');
    expect(await journal.write([{ key: 'a', value: undefined }])).toEqual([0]);
    expect(await session.journal.get('a')).toBeUndefined();
    expect(await (await session.fork()).journal.get('b')).toBeUndefined();
  });

  it('lets one of several writers win, and writes all or none', async () => {
    const { start } = world(kind);
    const journals = [1, 2, 3, 4].map(() => start().project('p').journal);
    const tried = await Promise.allSettled(
      journals.map((journal, value) =>
        journal.write([
          { key: `by${value}`, value },
          { key: 'turn', value, ifVersion: 0 },
        ]),
      ),
    );
    expect(tried.flatMap((outcome: any) => outcome.reason?.code ?? [])).toEqual([
      'conflict',
      'conflict',
      'conflict',
    ]);
    expect((await journals[0]!.getAll(['by0', 'by1', 'by2', 'by3'])).filter(Boolean)).toHaveLength(1);
  });

  it('says who holds an entry, until they close', async () => {
    const { tierline, start } = world(kind);
    const [mine, theirs] = [await tierline.session('chat'), await start().session('chat')];
    await mine.journal.write([{ key: 'job', value: 1, hold: true }]);
    expect([(await mine.journal.get('job'))!.held, (await theirs.journal.get('job'))!.held]).toEqual([
      'here',
      'elsewhere',
    ]);
    await tierline.close();
    expect((await theirs.journal.get('job'))!.held).toBeUndefined();
  });

  it('goes with an export, also into an earlier copy', async () => {
    const session = await world(kind).tierline.session('chat');
    const { tierline: other } = world(kind);
    await session.journal.write([
      { key: 'a', value: 1 },
      { key: 'b', value: 1 },
      { key: 'c', value: 1 },
    ]);
    await other.import(await exported(session));
    await session.journal.write([
      { key: 'a', value: 2 },
      { key: 'b', value: undefined },
    ]);
    await other.import(await exported(session));
    const { journal } = await other.session('chat');
    expect(await journal.getAll(['a', 'b', 'c'])).toEqual(await session.journal.getAll(['a', 'b', 'c']));
  });

  it('loses the entries that repeat an erased item, and tells of writes', async () => {
    const { tierline, disk } = world(kind);
    const session = await tierline.session('chat');
    const [item] = await session.append(user('The key is hunter2hunter2'));
    const { cursor } = await session.updates();
    await session.journal.write([
      { key: 'copy', value: item!.text, itemId: item!.id },
      { key: 'other', value: 1 },
    ]);
    expect((await session.updates(cursor)).updates).toMatchObject([
      { type: 'journal', key: 'copy' },
      { key: 'other' },
    ]);
    await session.erase(item!.id);
    expect(await session.journal.getAll(['copy', 'other'])).toMatchObject([undefined, { value: 1 }]);
    expect(await disk.contents()).not.toContain('hunter2');
  });
});

it('refuses bad writes by their place', async () => {
  const { journal } = await world('memory', { limits: { itemBytes: 1000 } }).tierline.session('chat');
  await expect(journal.write([{ key: '', value: 1 }])).rejects.toMatchObject(
    failure('invalid_option', /key/),
  );
  await expect(
    journal.write([
      { key: 'a', value: 1 },
      { key: 'a', value: 2 },
    ]),
  ).rejects.toMatchObject(failure('invalid_option', /once/));
  await expect(journal.write([{ key: 'a', value: 'x'.repeat(2000) }])).rejects.toMatchObject({
    code: 'limit_exceeded',
  });
  await journal.write([{ key: 'a', value: 1 }]);
  for (const value of [() => 2, Symbol('2'), { toJSON: () => undefined }])
    await expect(journal.write([{ key: 'a', value }])).rejects.toMatchObject(
      failure('invalid_option', /writes\[0\]\.value is not JSON/),
    );
  expect(await journal.get('a')).toMatchObject({ value: 1 });
});

it("gives an item's calls, and logs their results once", async () => {
  const session = await world().tierline.session('chat');
  await say(session, 'Look');
  const reply = completion(null);
  reply.choices[0].message.tool_calls = [
    { id: 'c1', type: 'function', function: { name: 'look', arguments: '{"at":1}' } },
  ];
  const item = await session.record(openaiChat, reply);
  expect(await session.toolCalls(item.id)).toEqual([{ id: 'c1', name: 'look', input: { at: 1 } }]);
  for (const _ of [1, 2]) await session.recordResults([{ id: 'c1', content: 'Seen' }]);
  expect((await collect(session.items())).map(({ role }) => role)).toEqual(['user', 'assistant', 'tool']);
});

it('logs results behind an answer that has left the branch, once', async () => {
  const session = await world().tierline.session('chat');
  const [answer] = await session.append({ role: 'assistant', content: 'Looking' });
  await session.reset();
  const results = [{ id: 'c1', content: 'Seen' }];
  for (const _ of [1, 2]) await session.recordResults(results, { answerId: answer!.id });
  expect(await collect(session.items())).toEqual([]);
  expect(await session.branches()).toMatchObject([{ items: 2, preview: expect.stringContaining('Seen') }]);
  await expect(session.recordResults(results, { answerId: 'none' })).rejects.toMatchObject({
    code: 'not_found',
  });
});
