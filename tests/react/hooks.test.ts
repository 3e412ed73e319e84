import { setTimeout as sleep } from 'node:timers/promises';
import { createAgent } from '@tierline/agent';
import { TierlineError } from '@tierline/core';
import { anthropicMessages } from '@tierline/providers/anthropic';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { tool, untilAborted } from '../agent/loop-rig.ts';
import { calling, eventually, stalling } from '../server/agent-rig.ts';
import { loadReact, page } from './hooks-dom.ts';
import { gate, hooksRig, notes, type RigOptions, textsOf } from './hooks-rig.ts';

const reacts = { 18: loadReact(18), 19: loadReact(19) };
const LONG = 'The ledger was checked line by line, and nothing in it was found to be amiss. '.repeat(6);

function Page({ hooks }: any) {
  for (const [name, call] of Object.entries<any>(hooks)) if (name.startsWith('use')) call();
  const { isLoading, messages } = hooks.useChat();
  return isLoading ? 'Loading' : textsOf(messages).join();
}

// React reports a snapshot that is not cached, or a failed hydration, only here.
beforeEach(() => void vi.spyOn(console, 'error'));
afterEach(() => {
  const { calls } = vi.mocked(console.error).mock;
  vi.restoreAllMocks();
  expect(calls).toEqual([]);
});

describe.each([
  [19, 'remote'],
  [19, 'local'],
  [18, 'remote'],
  [18, 'local'],
] as const)('React %i, %s', (major, kind) => {
  const { h, hooks, mount, hydrateRoot, renderToString } = reacts[major];
  const rig = (options?: RigOptions) => hooksRig(hooks, kind, options);
  const chatting = { chat: hooks.useChat, reply: hooks.useReply, connection: hooks.useConnection };
  const reaching = (now: any, status: string) => eventually(() => expect(now.chat.run?.status).toBe(status));

  describe('mounting', () => {
    it('shares one connection and one read under Strict Mode, and lets go after unmounting', async () => {
      const { props, host, calls, open } = await rig();
      await host.append(notes(2));
      const first = mount(props, { ...chatting, items: hooks.useContextItems, saved: hooks.useCheckpoints });
      const second = mount(props, { items: hooks.useContextItems });
      await Promise.all([first.loaded(), second.loaded()]);

      expect(first.commits[0]?.items).toMatchObject({ isLoading: true, items: [] });
      expect(second.now.items.items).toBe(first.now.chat.messages);
      const count = (...names: string[]) => calls.filter((name) => names.includes(name)).length;
      expect([count('events', 'watch'), count('items'), count('checkpoints')]).toEqual([1, 1, 1]);
      expect(count('costs', 'compactions', 'preview', 'pack')).toBe(0);

      first.unmount();
      second.unmount();
      await eventually(() => expect(open.connections).toBe(0));
    });

    it('renders on a server without a call, and hydrates', async () => {
      const { props, host, calls } = await rig();
      await host.append(notes(1));
      const tree = h(hooks.TierlineProvider, props, h(Page, { hooks }));
      const container = page.document.createElement('div');
      container.innerHTML = renderToString(tree);
      await sleep(50);
      expect([container.innerHTML, calls]).toEqual(['Loading', []]);

      // Hydration must match the page even when another root has the data already.
      await mount(props, chatting).loaded();
      const onRecoverableError = vi.fn();
      const root = hydrateRoot(container, tree, { onRecoverableError });
      await eventually(() => expect(container.textContent).toBe('0: A note.'));
      root.unmount();
      expect(onRecoverableError).not.toHaveBeenCalled();
    });

    it("is idle without a session, and never shows one session's items as another's", async () => {
      const { props, host, engine, calls } = await rig();
      await host.append(notes(1));
      await (await engine.session('other')).append({ role: 'user', content: 'Elsewhere.' });
      const use = () => ({ ...hooks.useChat(), id: hooks.useCurrentSession().sessionId });
      const { now, commits, render, loaded } = mount({ source: props.source }, { chat: use });
      await loaded();
      expect([now.chat.messages, calls]).toEqual([[], []]);
      await expect(now.chat.send('Hi')).rejects.toThrow('Give TierlineProvider a sessionId');

      for (const [sessionId, text] of [
        ['chat', '0: A note.'],
        ['other', 'Elsewhere.'],
      ]) {
        render({ sessionId });
        await eventually(() => expect(textsOf(now.chat.messages)).toEqual([text]));
      }
      const shown = commits.filter(({ chat }) => chat.id === 'other').flatMap(({ chat }) => chat.messages);
      expect(textsOf(shown)).not.toContain('0: A note.');
    });
  });

  describe('items', () => {
    it('reads the last page, pages back, and keeps what has not changed', async () => {
      const { props, host } = await rig();
      const logged = await host.append(notes(230));
      const { now, loaded } = mount(props, { list: hooks.useContextItems });
      await loaded();
      expect(now.list).toMatchObject({ items: logged.slice(130), hasOlder: true });
      const { loadOlder, items } = now.list;

      await Promise.all([loadOlder(), loadOlder()]);
      await eventually(() => expect(now.list.items).toHaveLength(200));
      await loadOlder();
      await host.append(notes(120, 'More.'));
      await eventually(() => expect(now.list.items).toHaveLength(350));
      expect(now.list.items.map(({ seq }) => seq)).toEqual(Array.from({ length: 350 }, (_, at) => at + 1));
      expect(now.list).toMatchObject({ hasOlder: false, loadOlder });
      expect(now.list.items[229]).toBe(items.at(-1));
    });

    it('follows pins, erasures, branches and a reset', async () => {
      const { props, host } = await rig();
      const [first, second, third, fourth] = await host.append(notes(4));
      const { now, loaded } = mount(props, { list: hooks.useContextItems });
      await loaded();
      const showing = (field: string, values: unknown[]) =>
        eventually(() => expect(now.list.items.map((item: any) => item[field])).toEqual(values));

      const checkpoint = await host.checkpoint();
      await now.list.pin(first!.id);
      await host.pin(third!.id);
      await showing('pinned', [true, false, true, false]);
      await now.list.unpin(third!.id);
      await showing('pinned', [true, false, false, false]);
      await host.restore(checkpoint.id);
      await showing('pinned', [false, false, false, false]);
      await host.erase(second!.id);
      await showing('erased', [undefined, true, undefined, undefined]);

      await host.choose(third!.id);
      await host.append({ role: 'assistant', content: 'A sibling.' });
      await showing('seq', [1, 2, 3, 5]);
      await host.choose(fourth!.id);
      await showing('seq', [1, 2, 3, 4]);
      await host.reset();
      await showing('seq', []);
      await expect(now.list.pin('nothing')).rejects.toMatchObject({ code: 'not_found' });
    });

    it('follows a host that runs its own loop, and says why it cannot send', async () => {
      const { props, host, model } = await rig({ hasAgent: false });
      const uses = { ...chatting, window: hooks.useContextWindow, stats: hooks.useContextStats };
      const { now, loaded } = mount(props, { ...uses, next: () => hooks.useContextPack() });
      await loaded();
      expect(now.stats.cachedShare).toBeUndefined();

      await host.ask(model, { prompt: 'Hello' });
      const [status, costs] = [await host.status(), await host.costs()];
      await eventually(() => {
        expect(textsOf(now.chat.messages)).toEqual(['Hello', 'Done.']);
        expect(now.window.status).toEqual(status);
        expect(now.stats).toMatchObject({ costs, tiers: status.tiers, cachedShare: 0, info: { items: 2 } });
        expect(now.next.pack?.items).toHaveLength(2);
      });
      const error = await now.chat.send('Hi').catch((thrown) => thrown);
      expect([TierlineError.is(error), error.code]).toEqual([true, 'not_configured']);
      await eventually(() => expect(now.chat.isRunning).toBe(false));
      expect(await now.chat.send('/save-progress here')).toMatchObject({ ok: true });
    });
  });

  describe('chat', () => {
    it('shows an answer once and without a break, and renders only useReply for a token', async () => {
      const { props, plays } = await rig();
      const others = {
        list: hooks.useContextItems,
        next: () => hooks.useContextPack(),
        all: () => hooks.useSessions(),
      };
      const { now, commits, renders, loaded } = mount(props, { ...chatting, ...others });
      await loaded();
      plays.push({ text: 'First, second.', eventDelayMs: 200 });
      await now.chat.send('Count.');
      await eventually(() => expect(now.reply.text).toBe('First, '));
      await eventually(() => expect(now.next.pack?.items).toHaveLength(1));
      const before = { ...renders };
      await eventually(() => expect(now.reply.text).toBe('First, second.'));
      expect({ ...renders, reply: 0 }).toEqual({ ...before, reply: 0 });
      await reaching(now, 'done');

      // The same words again, and all at once.
      plays.push({ text: 'First, second.' });
      await eventually(() => expect(now.chat.messages).toHaveLength(2));
      await now.chat.send('Again.');
      await eventually(() => expect(now.chat).toMatchObject({ isRunning: false, messages: { length: 4 } }));
      await sleep(250);

      const changes = (of: (shown: any) => unknown) =>
        commits.map(of).filter((value, at, values) => value !== values[at - 1]);
      const answers = ({ chat, reply }: any) =>
        textsOf(chat.messages.filter(({ role }: any) => role === 'assistant')).join('') + reply.text;
      expect(changes(answers)).toEqual(
        ['', 'First, ', 'First, second.', 'First, second.First, ', 'First, second.First, second.'].filter(
          (text) => text !== 'First, second.First, ' || commits.some((shown) => answers(shown) === text),
        ),
      );
      expect(changes(({ chat }) => chat.isRunning)).toEqual([false, true, false, true, false]);
      expect(now.connection.changedElsewhere).toEqual([]);
    });

    it('lets a second tab join in mid-reply and cancel, and regenerates', async () => {
      const { props, newSource, plays } = await rig();
      const first = mount(props, chatting);
      await first.loaded();
      plays.push(stalling);
      await first.now.chat.send('Go.');
      await eventually(() => expect(first.now.reply.text).toBe('Half of'));

      const { now } = mount({ ...props, source: newSource() }, chatting);
      await eventually(() => expect([now.reply?.text, now.chat?.isRunning]).toEqual(['Half of', true]));
      await now.chat.cancel();
      for (const tab of [now, first.now]) {
        await reaching(tab, 'cancelled');
        await eventually(() =>
          expect(tab.chat.messages[1]).toMatchObject({ text: 'Half of', partial: true }),
        );
        expect(tab.reply.text).toBe('');
      }

      await first.now.chat.regenerate();
      await eventually(() => expect(textsOf(now.chat.messages)).toEqual(['Go.', 'Done.']));
      await eventually(() => expect(now.connection.changedElsewhere).not.toEqual([]));
    });

    it("takes a task through its plan, a tool's progress, a failure and a resume", async () => {
      const { open, opened } = gate();
      const slow = tool('slow', async (_, { progress }) => {
        progress('Halfway', 0.5);
        await opened;
        return 'ok';
      });
      const { props, plays } = await rig({ tools: [slow] });
      const { now, loaded } = mount(props, chatting);
      await loaded();
      plays.push({ text: 'Plan A' }, { text: 'Plan B' }, calling('slow'), { fault: 'bad-request' });
      const planned = (plan: string) =>
        eventually(() => expect(now.chat.approvals).toMatchObject([{ plan }]));

      await now.chat.task('Do it.');
      await planned('Plan A');
      await now.chat.reject(now.chat.approvals[0]!.id, { reason: 'Too slow.' });
      await planned('Plan B');
      await now.chat.approve(now.chat.approvals[0]!.id);
      await eventually(() => expect(now.reply.tools).toMatchObject([{ name: 'slow', progress: 0.5 }]));
      await expect(now.chat.send('Another.')).rejects.toMatchObject({ code: 'conflict' });
      open();
      await reaching(now, 'failed');
      expect([now.chat.run?.error?.code, now.reply.tools]).toEqual(['model_rejected', []]);
      await now.chat.resume();
      await eventually(() => expect(now.chat.messages.at(-1)?.text).toBe('Done.'));
      await reaching(now, 'done');
      await expect(now.chat.resume()).rejects.toMatchObject({ code: 'conflict' });
      expect(now.connection.changedElsewhere).toEqual([]);
    });

    it("lists a run's artifact, and applies and undoes it", async () => {
      const { props, plays } = await rig();
      const { now, loaded } = mount(props, { ...chatting, made: () => hooks.useArtifacts() });
      await loaded();
      plays.push(calling('save_artifact', { name: 'a.txt', content: 'Hello\n' }));
      await now.chat.send('Write it.');
      await eventually(() =>
        expect(now.made.artifacts).toMatchObject([{ name: 'a.txt', status: 'proposed' }]),
      );
      const { id } = now.made.artifacts[0]!;
      expect(await now.made.diff(id)).toContain('+Hello');
      for (const [verb, status] of [
        ['apply', 'applied'],
        ['undo', 'undone'],
      ] as const) {
        await now.made[verb](id);
        await eventually(() => expect(now.made.artifacts[0]?.status).toBe(status));
      }
    });

    it.each(['resume', 'restore'] as const)('offers to %s a run whose program has ended', async (way) => {
      const stuck = tool('stuck', untilAborted, { readOnly: true });
      const { props, host, engine, model, plays } = await rig({
        tools: [tool('stuck', () => 'ok', { readOnly: true })],
      });
      await host.append(notes(2));
      await host.checkpoint('Before');
      const { now, loaded } = mount(props, { ...chatting, recovery: hooks.useRecovery });
      await loaded();
      const agent = createAgent({ tierline: engine, model, tools: [stuck] });
      plays.push(calling('stuck'));
      await agent.run(host, 'Go.');
      await eventually(() => expect(now.recovery.recovery?.inFlight).toMatchObject([{ kind: 'tool-call' }]));
      expect(now.recovery.isInterrupted).toBe(false);
      await agent.close({ graceMs: 0 });
      await eventually(() => expect(now.recovery.isInterrupted).toBe(true));

      now.connection.dismiss();
      await now.recovery[way]();
      await eventually(() => {
        expect(now.chat.messages.at(-1)?.text).toBe(way === 'resume' ? 'Done.' : '1: A note.');
        expect([now.recovery.isInterrupted, now.chat.isRunning]).toEqual([false, false]);
      });
      expect(now.connection.changedElsewhere).toEqual([]);
    });
  });

  describe('context', () => {
    it("shows a compaction's progress, and what a draft would recall", async () => {
      const { open, opened } = gate();
      const summarize = async ({ onProgress }: any) => {
        onProgress(0.5);
        await opened;
        return { text: 'They checked a ledger.' };
      };
      const { props, host, calls } = await rig({ summarizer: { summarize } });
      const logged = await host.append([
        ...notes(2),
        ...notes(2, `${LONG} The zebra is called Quentin.`),
        ...notes(28, LONG),
      ]);
      const next = ({ draft }: any) => hooks.useContextPack({ draft, debounceMs: 100 });
      const { now, render, loaded } = mount(props, { next, compaction: hooks.useCompaction, ...chatting });
      await loaded();

      const compacted = now.compaction.compact();
      await eventually(() => expect(now.compaction).toMatchObject({ isCompacting: true, progress: 0.5 }));
      open();
      const { compaction }: any = await compacted;
      const done = {
        isCompacting: false,
        progress: undefined,
        current: compaction,
        compactions: [compaction],
      };
      await eventually(() => expect(now.compaction).toMatchObject(done));
      await sleep(200);

      const zebra = logged[2]!.id;
      expect((await now.next.explain(zebra)).included).toBe(false);
      calls.length = 0;
      for (const draft of ['What', 'What is the', 'What is the zebra called?']) {
        render({ draft });
        await sleep(1);
      }
      await eventually(() => expect([...now.next.recalledIds]).toContain(zebra));
      expect(calls.filter((name) => name === 'preview' || name === 'pack')).toHaveLength(1);
      expect((await now.next.explain(zebra)).included).toBe(true);
      render({ draft: '' });
      await eventually(() => expect(now.next.recalledIds.size).toBe(0));
      expect(now.connection.changedElsewhere).toEqual([]);
    });

    it('reads stored packs, their difference and the pins of now', async () => {
      const { props, host } = await rig();
      const ask = (content: string) =>
        host.prepare(
          anthropicMessages,
          { model: 'claude-sonnet-4-5', max_tokens: 9, messages: [{ role: 'user', content }] },
          { history: 'new' },
        );
      const [before, after] = [await ask('One'), await ask('Two')];
      const { now, loaded } = mount(props, {
        stored: () => hooks.useContextPack({ packId: before.pack.id }),
        missing: () => hooks.useContextPack({ packId: 'nothing' }),
        compared: () => hooks.usePackDiff(before.pack.id, after.pack.id),
      });
      await loaded();
      const { id } = before.added[0]!;
      expect(now.stored.pack?.items).toMatchObject([{ id }]);
      expect(now.compared.diff?.added).toMatchObject([{ id: after.added[0]!.id }]);
      expect(now.missing).toMatchObject({ pack: undefined, error: { code: 'not_found' } });
      expect((await now.stored.explain(id)).included).toBe(true);
      await host.pin(id);
      await eventually(() => expect([...now.stored.pinnedIds]).toEqual([id]));
    });

    it("tells another's changes from its own", async () => {
      const { props, host } = await rig();
      const [first] = await host.append(notes(2));
      const uses = { saved: hooks.useCheckpoints, list: hooks.useContextItems, own: hooks.useCurrentSession };
      const { now, loaded } = mount(props, { ...chatting, ...uses, all: () => hooks.useSessions() });
      await loaded();

      const { id } = await now.saved.create('Start');
      await now.saved.keep(id);
      await eventually(() => expect(now.saved.checkpoints).toMatchObject([{ label: 'Start', keep: true }]));
      await now.list.pin(first!.id);
      await now.own.change((session) => session.append(notes(1)), ['messages']);
      await now.saved.restore(id);
      await now.saved.remove(id);
      await now.all.rename({ id: 'chat' }, 'Mine');
      await now.chat.send('Hi');
      await reaching(now, 'done');
      expect(now.saved.checkpoints.map((checkpoint) => checkpoint.id)).not.toContain(id);
      // For that long, a server's frames are put down to those calls.
      if (kind === 'remote') await sleep(2100);
      expect(now.connection.changedElsewhere).toEqual([]);

      await now.chat.send('Once more');
      await eventually(() => expect(now.chat).toMatchObject({ isRunning: false, messages: { length: 6 } }));
      await sleep(200);
      await host.append(notes(1));
      await host.rename('Theirs');
      await eventually(() => expect(now.connection.changedElsewhere).toEqual(['messages', 'settings']));
      now.connection.dismiss();
      await eventually(() => expect(now.connection.changedElsewhere).toEqual([]));
      await host.delete();
      await eventually(() => expect(now.connection.state).toBe('deleted'));
      await eventually(() => expect(now.all.sessions).toEqual([]));
    });
  });

  describe('the session list', () => {
    it('pages, and follows its own changes and those of the current session', async () => {
      const { props, host } = await rig();
      const { now, loaded } = mount(props, {
        all: () => hooks.useSessions({ limit: 2 }),
        list: hooks.useContextItems,
      });
      await loaded();
      const listing = (...names: string[]) =>
        eventually(() => expect(now.all.sessions.map(({ name }) => name)).toEqual(names));

      const trip = await now.all.create({ name: 'Trip', agent: 'travel' });
      const fork = await now.all.fork({ id: 'chat' });
      await now.all.rename(fork, 'Fork');
      await listing('Fork', 'Trip');
      expect(now.all.hasMore).toBe(true);
      await now.all.loadMore();
      await host.append(notes(1));
      await listing('chat', 'Fork', 'Trip');
      await now.all.archive(fork);
      await now.all.remove(trip);
      await listing('chat');
      await expect(now.all.rename(trip, 'Gone')).rejects.toMatchObject({ code: 'not_found' });
      expect((await now.all.newFromTask({ id: 'chat' })).id).not.toBe('chat');
    });

    it('keeps the last list until that of a new query has come', async () => {
      const { props, engine } = await rig();
      await engine.session('ferry');
      const { now, commits, render, loaded } = mount(props, {
        all: ({ query }) => hooks.useSessions({ query }),
      });
      await loaded();
      commits.length = 0;
      render({ query: 'ferry' });
      await eventually(() => expect(now.all.sessions).toMatchObject([{ id: 'ferry' }]));
      expect(commits.map(({ all }) => all.sessions.length)).not.toContain(0);
    });

    it('follows the current session through its removal and its return', async () => {
      const { props, host } = await rig();
      await host.append(notes(2));
      const { now, loaded } = mount(props, { ...chatting, all: () => hooks.useSessions() });
      await loaded();
      await now.all.remove({ id: 'chat' });
      await eventually(() => expect([now.connection.state, now.all.sessions]).toEqual(['deleted', []]));
      await now.all.create({ id: 'chat' });
      await eventually(() => expect(now.connection.state).toBe('live'));
      await eventually(() => expect(now.chat).toMatchObject({ messages: [], error: undefined }));
    });

    it("creates no session, and finds another program's on focus or by its timer", async () => {
      const { props, engine } = await rig();
      const uses = { all: () => hooks.useSessions(), timed: () => hooks.useSessions({ refreshMs: 50 }) };
      const { now, loaded } = mount({ ...props, sessionId: 'unborn' }, uses);
      await loaded();
      await engine.session('new');
      await eventually(() => expect(now.timed.sessions.map(({ id }) => id)).toEqual(['new', 'chat']));
      expect(now.all.sessions).toHaveLength(1);
      page.dispatchEvent(new page.Event('focus'));
      await eventually(() => expect(now.all.sessions).toHaveLength(2));
    });
  });
});
