import { openaiChat } from '@tierline/providers/openai';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { chunk, scriptedModel } from '../api/scripted-model.ts';
import { intercept } from '../support/stores.ts';
import { ScriptedSummarizer } from '../support/summarizers.ts';
import {
  body,
  completion,
  exchange,
  kinds,
  nextRequest,
  say,
  talk,
  textsOf,
  turns,
  user,
  world,
} from './world.ts';

/** Longer than a writer may be silent. */
const SILENCE = 60_000;
const call = (id) => ({ id, type: 'function', function: { name: 'deploy', arguments: `{"to":"${id}"}` } });

/** Events, and then silence until the test ends. */
function stalled(events) {
  let end = () => {};
  const ended = new Promise<void>((resolve) => {
    end = resolve;
  });
  const stream = (async function* () {
    yield* events;
    await ended;
  })();
  return { stream, end };
}

async function drain(stream) {
  for await (const _ of stream);
}

describe.each(kinds)('recovery on %s', (kind) => {
  it('tells a closed session from one in use and from one that was left open', async () => {
    const { tierline, start, clock } = world(kind);
    const statuses = (...ids) =>
      Promise.all(ids.map(async (id) => (await (await tierline.session(id)).recovery()).status));
    const [closing, staying] = [start(), start()];
    await exchange(await closing.session('closed'), 'Hello');
    await exchange(await staying.session('open'), 'Hello');
    await exchange(await staying.session('released'), 'Hello');
    await exchange(await tierline.session('own'), 'Hello');
    await closing.close();
    await (await staying.session('released')).close();
    const ids = ['new', 'own', 'closed', 'released', 'open'];
    expect(await statuses(...ids)).toEqual(['clean', 'clean', 'clean', 'clean', 'in-use']);

    const lastSeenAt = new Date(clock.now);
    clock.now += SILENCE;
    expect(await statuses(...ids)).toEqual(['clean', 'clean', 'clean', 'clean', 'interrupted']);
    const session = await tierline.session('open');
    await session.rename('Looked at');
    expect(await session.recovery()).toEqual({
      status: 'interrupted',
      lastSeenAt,
      inFlight: [],
      checkpoint: undefined,
    });
    expect(await session.resume()).toEqual([]);
    expect(await statuses('open')).toEqual(['clean']);
  });

  it('names the tool call that has no result, and offers the latest checkpoint', async () => {
    const { tierline, start, clock } = world(kind);
    const crashed = await start().session('chat');
    await exchange(crashed, 'Hello');
    const checkpoint = await crashed.checkpoint('safe');
    await say(crashed, 'Deploy both.');
    const reply = completion(null);
    reply.choices[0].message.tool_calls = [call('east'), call('west')];
    await crashed.record(openaiChat, reply);
    await crashed.prepare(openaiChat, body([{ role: 'tool', tool_call_id: 'east', content: 'Done.' }]), {
      history: 'new',
    });
    clock.now += SILENCE;

    const session = await tierline.session('chat');
    const recovery = await session.recovery();
    expect(recovery).toMatchObject({ status: 'interrupted', checkpoint });
    expect(recovery.inFlight.filter(({ kind }) => kind === 'tool-call')).toEqual([
      { kind: 'tool-call', call: { id: 'west', name: 'deploy', input: { to: 'west' } } },
    ]);
    await session.restore(checkpoint.id);
    expect(await session.recovery()).toMatchObject({ status: 'clean', inFlight: [] });
  });

  it.each(['keep', 'discard'] as const)(
    'has the part of a reply that was streamed, to %s',
    async (partial) => {
      const { tierline, start, clock } = world(kind);
      const crashed = await start().session('chat');
      const { pack, request } = await say(crashed, 'Tell me a story.');
      const { stream } = stalled([
        chunk({ role: 'assistant', content: 'Once upon ' }),
        chunk({ content: 'a time' }),
      ]);
      void drain(crashed.recordStream(openaiChat, stream));
      const session = await tierline.session('chat');
      const inFlight = [{ kind: 'reply', packId: pack.id, text: 'Once upon a time' }];
      await vi.waitFor(
        async () => expect(await session.recovery()).toMatchObject({ status: 'in-use', inFlight }),
        20_000,
      );
      expect([await session.resume(), await crashed.resume()]).toEqual([[], []]);

      clock.now += SILENCE;
      const added = await session.resume({ partial });
      if (partial === 'keep') {
        expect(added).toMatchObject([
          { role: 'assistant', text: 'Once upon a time', partial: true, packId: pack.id },
        ]);
        expect(await session.recovery()).toMatchObject({ status: 'clean', inFlight: [] });
      } else {
        expect(await textsOf(session)).toEqual(['Tell me a story.']);
        expect((await session.recovery()).inFlight).toEqual([]);
        expect(await nextRequest(session)).toBe(JSON.stringify(request));
      }
    },
  );

  it('gives the same next request after a stop as without one', async () => {
    const requests = async (stops) => {
      const { start } = world(kind, { newKey: () => 'key' });
      const sent: string[] = [];
      let tierline = start();
      for (let turn = 0; turn < 24; turn++) {
        if (stops && turn % 2 === 0) await tierline.close();
        if (stops) tierline = start();
        const session = await tierline.session('chat', { budget: 1500 });
        await session.resume();
        sent.push(JSON.stringify((await talk(session, 1, turn))[0].request));
      }
      return sent;
    };
    expect(await requests(true)).toEqual(await requests(false));
  });
});

describe('recovery', () => {
  it('has the part of an answer to ask, and leaves nothing of it once that has ended', async () => {
    const { tierline, start, disk } = world();
    const { stream, end } = stalled([chunk({ role: 'assistant', content: 'Once upon' })]);
    const asking = (await start().session('chat')).ask(
      { ...scriptedModel('gpt-4o'), stream: () => stream },
      { prompt: 'A story?' },
    );
    const session = await tierline.session('chat');
    await vi.waitFor(
      async () => expect((await session.recovery()).inFlight).toMatchObject([{ text: 'Once upon' }]),
      20_000,
    );
    end();
    await expect(asking).rejects.toMatchObject({ code: 'model_outage' });
    expect((await session.recovery()).inFlight).toEqual([]);
    expect((await disk.contents()).match(/Once upon/g)).toHaveLength(1);
  });

  it('reports a draft that the store refuses, and does not throw', async () => {
    const { start, disk } = world();
    let isDown = false;
    const tierline = start({
      store: intercept(disk.open(), (_, __, proceed) =>
        isDown ? Promise.reject(new Error('down')) : proceed(),
      ),
    });
    const session = await tierline.session('chat');
    await say(session, 'Hello');
    isDown = true;
    await session.recordDraft(openaiChat, completion('Hel'));
    isDown = false;
    expect(tierline.events.error).toMatchObject([{ error: { code: 'store_failed' } }]);
  });

  it('sees an idle writer as alive, by its heartbeat', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const { tierline, start, clock } = world();
    const idle = start();
    await (await idle.session('chat')).append(user('Hello'));
    clock.now += SILENCE;
    await vi.advanceTimersByTimeAsync(SILENCE);
    expect((await (await tierline.session('chat')).recovery()).status).toBe('in-use');
    await idle.close();
    expect(vi.getTimerCount()).toBe(0);
  });
});

describe.each(kinds)('the compaction lease on %s', (kind) => {
  async function contended() {
    const context = world(kind, { compaction: { cooldownMs: 0 } });
    const [slow, quick] = [
      new ScriptedSummarizer(() => ({ text: 'By the holder.' })).hold(),
      new ScriptedSummarizer(() => ({ text: 'By the other.' })),
    ];
    const [holding, other] = [context.start({ summarizer: slow }), context.start({ summarizer: quick })];
    const holder = await holding.session('chat', { budget: 4000 });
    await holder.append(turns(58));
    await say(holder, 'Go on.');
    expect(slow.requests).toHaveLength(1);
    return { ...context, slow, quick, holding, other, session: await other.session('chat') };
  }

  it('keeps a second summarizer from starting, and compact waits for the first', async () => {
    const { slow, quick, session } = await contended();
    await exchange(session, 'And on.');
    const compacting = session.compact();
    expect(await session.recovery()).toMatchObject({ status: 'in-use', inFlight: [{ kind: 'compaction' }] });
    slow.release();
    expect(await compacting).toMatchObject({
      compaction: { method: 'model', summary: expect.stringContaining('By the holder.') },
    });
    expect([quick.requests, (await session.recovery()).inFlight]).toEqual([[], []]);
  });

  it.each(['dies', 'closes'])('is lost by a holder that %s', async (end) => {
    const { quick, session, holding, clock } = await contended();
    if (end === 'closes') await holding.close();
    else clock.now += SILENCE;
    const { status, inFlight } = await session.recovery();
    expect([status, inFlight.some(({ kind }) => kind === 'compaction')]).toEqual(
      end === 'dies' ? ['interrupted', true] : ['clean', false],
    );
    expect(await session.compact()).toMatchObject({
      compaction: { summary: expect.stringContaining('By the other.') },
    });
    expect([quick.requests.length, (await session.compactions()).length]).toEqual([1, 1]);
  });
});
