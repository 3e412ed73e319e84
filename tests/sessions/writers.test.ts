import { describe, expect, it, vi } from 'vitest';
import { intercept } from '../support/stores.ts';
import { kinds, textsOf, turns, user, world } from './world.ts';

describe.each(kinds)('several writers on %s', (kind) => {
  it('keep all appends, and the last write of each setting', async () => {
    const { start } = world(kind);
    const sessions = await Promise.all(
      [start(), start(), start()].map((tierline) => tierline.session('chat')),
    );
    const texts = (writer) => Array.from({ length: 10 }, (_, index) => `${writer}.${index}`);
    await Promise.all(
      sessions.flatMap((session, writer) => texts(writer).map((text) => session.append(user(text)))),
    );
    const logged = await textsOf(sessions[0]);
    for (const writer of sessions.keys())
      expect(logged.filter((text) => text.startsWith(`${writer}.`))).toEqual(texts(writer));

    await sessions[0].update({ name: 'First', goal: 'A goal' });
    await sessions[1].rename('Second');
    expect(await sessions[2].info()).toMatchObject({ name: 'Second', goal: 'A goal', items: 30 });
  });

  it('are told what another changed, without making a call', async () => {
    const { tierline, start } = world(kind);
    const other = start();
    const [heard, heardByWriter]: any[][] = [[], []];
    tierline.on('updated_elsewhere', (event) => heard.push(event));
    other.on('updated_elsewhere', (event) => heardByWriter.push(event));
    const [here, there] = [await tierline.session('chat'), await other.session('chat')];
    const changes: [() => Promise<unknown>, string[]][] = [
      [() => there.append(turns(100)), ['items']],
      [() => there.rename('New name'), ['settings']],
      [() => there.append({ ...user('Pinned'), pinned: true }), ['items', 'pins']],
      [() => there.compact(), ['compaction', 'checkpoints']],
      [async () => there.keepCheckpoint((await there.checkpoints())[0].id), ['checkpoints']],
      [() => there.memories.add('A note'), ['memories']],
      [() => there.delete(), ['deleted']],
    ];
    for (const [change, changed] of changes) {
      await change();
      await vi.waitFor(
        () => expect(heard).toEqual([{ sessionId: 'chat', agent: '', owner: '', changed }]),
        20_000,
      );
      heard.length = 0;
      if (changed[0] === 'settings') expect((await here.info()).name).toBe('New name');
    }
    await other.idle();
    expect(heardByWriter).toEqual([]);
  });
});

it('watches the store only while somebody listens', async () => {
  const { start, disk } = world();
  let watchers = 0;
  const store = intercept(disk.open(), (method, _, proceed) => {
    if (method !== 'watch') return proceed();
    watchers++;
    return (() => watchers--) as any;
  });
  const tierline = start({ store });
  tierline.on('items', () => {});
  expect(watchers).toBe(0);
  const stops = [1, 2].map(() => tierline.on('updated_elsewhere', () => {}));
  stops[0]();
  expect(watchers).toBe(1);
  stops[1]();
  expect(watchers).toBe(0);
});
