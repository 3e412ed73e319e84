import { openaiChat } from '@tierline/providers/openai';
import { memoryStore } from '@tierline/store-memory';
import { describe, expect, it } from 'vitest';
import { assistant, collect, completion, open, user } from './chat.ts';

/** A chat that sends only new messages, one exchange in, on a store that can fail. */
async function chat() {
  const inner = memoryStore();
  const store = { state: 'up' };
  const failing = new Proxy(inner, {
    get: (_, name) =>
      name === 'watch'
        ? inner.watch.bind(inner)
        : async (...args) => {
            if (store.state === 'down') throw new Error('no connection');
            const result = await inner[name](...args);
            if (store.state === 'unacknowledged' && name === 'commit') throw new Error('no answer');
            return result;
          },
  });
  const opened = await open({ store: failing, onStoreError: 'fit' });
  const say = (...messages) => opened.send(messages, { history: 'new', cache: false, recall: false });
  const reply = (text, options = {}) =>
    opened.session.record(
      openaiChat,
      completion(text, { usage: { prompt_tokens: 20, completion_tokens: 2 } }),
      options,
    );
  await say(user('One'));
  await reply('First');
  return { ...opened, store, say, reply };
}

const contents = ({ request }) => request.messages.map(({ content }) => content);

describe('the log after an outage', () => {
  it.each([
    ['Second', true],
    ['Second', false],
    ['First', true],
    ['First', false],
  ])('has the reply %j that came once the store was back (pack given: %s)', async (text, isGiven) => {
    const { session, store, say, reply, texts } = await chat();
    store.state = 'down';
    const { pack } = await say(user('Two'));
    store.state = 'up';
    const item = await reply(text, isGiven ? { pack } : {});
    expect(await reply(text, isGiven ? { pack } : {})).toMatchObject({ text });
    expect(await texts()).toEqual(['One', 'First', 'Two', text]);
    expect([item.packId, (await session.costs()).calls]).toEqual([undefined, 2]);
  });

  it.each(['down', 'unacknowledged'])('has a reply once that was recorded twice while %s', async (state) => {
    const { session, store, say, reply, texts } = await chat();
    const { pack } = await say(user('Two'));
    store.state = state;
    await reply('Second');
    await reply('Second');
    store.state = 'up';
    expect(await texts()).toEqual(['One', 'First', 'Two', 'Second']);
    expect((await collect(session.items())).at(-1).packId).toBe(pack.id);
    expect((await session.costs()).calls).toBe(2);
  });

  it('has a reply that named a pack which does not exist', async () => {
    const { store, say, reply, texts } = await chat();
    await say(user('Two'));
    store.state = 'down';
    await reply('Second', { pack: 'none.p9' });
    store.state = 'up';
    expect(await texts()).toEqual(['One', 'First', 'Two', 'Second']);
  });

  it('has a reply that follows a reset on the new branch', async () => {
    const { session, store, say, reply, texts } = await chat();
    await say(user('Unanswered'));
    await session.reset();
    store.state = 'down';
    await say(user('Afresh'));
    store.state = 'up';
    await reply('Gladly');
    expect(await texts()).toEqual(['Afresh', 'Gladly']);
  });
});

describe('a request during an outage', () => {
  it('holds nothing twice after a retry, a repeated record or an echo', async () => {
    const { store, say, reply, texts } = await chat();
    await reply('First');
    store.state = 'down';
    await say(user('Two'));
    await say(user('Two'));
    await reply('Second');
    await reply('Second');
    const all = ['One', 'First', 'Two', 'Second', 'Three'];
    expect(contents(await say(assistant('Second'), user('Three')))).toEqual(all);
    store.state = 'up';
    expect(await texts()).toEqual(all);
  });

  it('holds what was said during the outage before', async () => {
    const { store, say, reply } = await chat();
    store.state = 'down';
    await say(user('Two'));
    store.state = 'up';
    await reply('Second');
    store.state = 'down';
    expect(contents(await say(user('Three')))).toEqual(['One', 'First', 'Two', 'Second', 'Three']);
  });
});
