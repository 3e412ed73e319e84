import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '@tierline/client';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { eventually, stalling } from '../server/agent-rig.ts';
import { loadReact, page } from './hooks-dom.ts';
import { gate, hooksRig, notes, textsOf } from './hooks-rig.ts';

const { h, hooks, mount, renderToString } = loadReact(19);
const chatting = { chat: hooks.useChat, reply: hooks.useReply, connection: hooks.useConnection };

describe('mistakes', () => {
  it('names what is missing', () => {
    expect(() => renderToString(h(hooks.useChat))).toThrow('Wrap the component in <TierlineProvider>.');
    const client: any = createClient({ url: 'http://127.0.0.1' });
    expect(() => renderToString(h(hooks.TierlineProvider, { source: client }))).toThrow('remoteSource');
    expect(() => hooks.remoteSource('/api' as any)).toThrow('createClient');
    expect(() => hooks.localSource(client)).toThrow('createTierline');
  });

  it('fails for a session that the server lacks, until it is created', async () => {
    const { props } = await hooksRig(hooks, 'remote');
    const { now, loaded } = mount(
      { ...props, sessionId: 'new' },
      { ...chatting, all: () => hooks.useSessions() },
    );
    await loaded();
    expect(now.connection).toMatchObject({ state: 'failed', error: { code: 'not_found' } });
    expect(now.chat.error).toMatchObject({ code: 'not_found' });
    await now.all.create({ id: 'new' });
    await eventually(() => expect([now.connection.state, now.chat.error]).toEqual(['live', undefined]));
  });
});

describe('the connection', () => {
  it('is lost in mid-reply, and then catches up with the run and drops the old text', async () => {
    const { props, host, plays, listener, restart } = await hooksRig(hooks, 'remote');
    const [first] = await host.append(notes(2));
    const { now, loaded } = mount(props, { ...chatting, recovery: hooks.useRecovery });
    await loaded();
    plays.push(stalling);
    await now.chat.send('Go.');
    await eventually(() => expect(now.reply.text).toBe('Half of'));

    await listener!.close();
    await eventually(() => expect(now.connection.state).toBe('lost'));
    await expect(now.chat.cancel()).rejects.toMatchObject({ code: 'network' });
    await host.pin(first!.id);
    await restart();
    now.connection.reconnect();
    await eventually(() => {
      expect(textsOf(now.chat.messages)).toEqual(['0: A note.', '1: A note.', 'Go.', 'Done.']);
      expect(now.chat).toMatchObject({ isRunning: false, error: undefined, run: { status: 'done' } });
      expect([now.reply.text, now.recovery.isInterrupted, now.chat.messages[0]?.pinned]).toEqual([
        '',
        false,
        true,
      ]);
      expect(now.connection).toMatchObject({ state: 'live', changedElsewhere: ['pins'] });
    });
  });

  it('is given up by a hidden tab, which misses nothing', async () => {
    const { props, host, open } = await hooksRig(hooks, 'remote');
    const [first] = await host.append(notes(1));
    const { now, loaded } = mount(props, chatting);
    await loaded();
    const hide = (value: boolean) => {
      Object.defineProperty(page.document, 'hidden', { value, configurable: true });
      page.dispatchEvent(new page.Event('visibilitychange'));
    };
    onTestFinished(() => hide(false));
    vi.useFakeTimers();
    hide(true);
    vi.advanceTimersByTime(10_000);
    vi.useRealTimers();
    expect(open.connections).toBe(0);

    await host.erase(first!.id);
    hide(false);
    await eventually(() => expect(now.chat.messages).toMatchObject([{ erased: true }]));
    await eventually(() => expect(now.connection.changedElsewhere).toEqual(['messages']));
    expect(open.connections).toBe(1);
  });

  it('is not needed for a first read, as behind a proxy that holds streams back', async () => {
    const { open, opened } = gate();
    const proxy = async (name: string, send: any) => (name === 'events' ? opened.then(send) : send());
    const { props, host } = await hooksRig(hooks, 'remote', { proxy });
    const [first] = await host.append(notes(1));
    const { now, loaded } = mount(props, chatting);
    await loaded();
    expect([now.connection.state, now.chat.messages.length]).toEqual(['connecting', 1]);
    await host.pin(first!.id);
    open();
    await eventually(() => expect(now.chat.messages).toMatchObject([{ pinned: true }]));
  });
});

describe('reads', () => {
  it('never shows a slow answer over a newer one, and gathers what waits behind it', async () => {
    let hold: Promise<void> | undefined;
    const proxy = async (name: string, send: any) => {
      const [response, held] = [await send(), hold];
      if (name === 'status' || name === 'items') await held;
      return response;
    };
    const { props, host, calls } = await hooksRig(hooks, 'remote', { proxy });
    const { now, commits, loaded } = mount(props, {
      window: hooks.useContextWindow,
      list: hooks.useContextItems,
    });
    await loaded();
    const { open, opened } = gate();
    hold = opened;
    calls.length = 0;
    now.window.reload();
    now.list.reload();
    await eventually(() => expect(calls).toHaveLength(2));
    await sleep(100);
    for (const note of notes(20)) await host.append(note);
    const status = await host.status();
    await eventually(() => expect(now.window.status).toEqual(status));

    commits.length = 0;
    open();
    await eventually(() => expect(now.list.items).toHaveLength(20));
    expect(new Set(commits.map(({ window }) => window.status?.tokens))).toEqual(new Set([status.tokens]));
    expect(calls.filter((name) => name === 'items')).toHaveLength(2);
  });

  it('keeps what it has when a read fails, and loses no change to it', async () => {
    let isDown = false;
    const proxy = (_: string, send: any) => (isDown ? Promise.reject(new Error('down')) : send());
    const { props, host } = await hooksRig(hooks, 'remote', { proxy });
    const logged = await host.append(notes(101));
    const { now, loaded } = mount(props, { list: hooks.useContextItems });
    await loaded();
    isDown = true;
    await expect(now.list.loadOlder()).rejects.toMatchObject({ code: 'network' });
    await host.erase(logged[50]!.id);
    await eventually(() =>
      expect(now.list).toMatchObject({ error: { code: 'network' }, items: { length: 100 } }),
    );
    isDown = false;
    now.list.reload();
    await eventually(() => expect([now.list.error, now.list.items[49]?.erased]).toEqual([undefined, true]));
  });

  it('starts again from the last page after a great many new items', async () => {
    const { props, host } = await hooksRig(hooks, 'local');
    await host.append(notes(1));
    const { now, loaded } = mount(props, { list: hooks.useContextItems });
    await loaded();
    const logged = await host.append(notes(600));
    await eventually(() => expect(now.list).toMatchObject({ items: logged.slice(-100), hasOlder: true }));
  });
});
