import { openaiChat } from '@tierline/providers/openai';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { collect, say } from '../sessions/world.ts';
import { forAll } from '../support/for-all.ts';
import { validateRequest } from '../support/validate.ts';
import { add, allItems, devices, memoriesOf, through } from './devices.ts';

const step = fc.record({
  side: fc.nat(3),
  action: fc.constantFrom(
    ...['append', 'append', 'append', 'edit', 'choose', 'pin', 'unpin', 'erase', 'rename', 'archive'],
    ...['remember', 'revise', 'revise', 'forget', 'sync', 'sync', 'sync', 'sync', 'sync', 'sync', 'race'],
  ),
  pick: fc.nat(1000),
  direction: fc.constantFrom('both', 'both', 'push', 'pull'),
  fault: fc.constantFrom('none', 'none', 'answer', 'request'),
});

async function stateOf(session) {
  const { name, archived } = await session.info();
  const branch = (await collect(session.items())).map(({ createdAt }) => +createdAt);
  const memories = await memoriesOf(session);
  const items = (await allItems(session)).map(({ createdAt, text }) => `${+createdAt} ${text}`).sort();
  const tips: string[][] = [];
  for (const { headId } of await session.branches()) {
    await session.choose(headId);
    tips.push((await collect(session.items())).map(({ createdAt, pinned }) => `${+createdAt} ${pinned}`));
  }
  return { name, archived, branch, memories, items, tips };
}

it('three devices and the server converge, with nothing lost or doubled', async () => {
  await forAll(fc.array(step, { minLength: 30, maxLength: 60 }), 40, async (steps) => {
    const { server, a, b, c, remote } = devices();
    const sides = [a, b, c, server];
    const sessions = await Promise.all(sides.map((side) => side.session('chat', { budget: 8000 })));
    const said = new Map<number, string>();
    const notes = new Set<string>();
    const erased: string[] = [];

    for (const [index, { side, action, pick, direction, fault }] of steps.entries()) {
      const session = sessions[side];
      const one = (list) => list[pick % list.length];
      const [item, onBranch] = [one(await allItems(session)), one(await collect(session.items()))];
      const memory = one(await session.memories.list());
      const text = `<${action} ${index}>`;
      if ((action === 'edit' || action === 'choose') && item) await session.choose(item.id);
      if (action === 'append' || action === 'edit') said.set(+(await add(session, text)).createdAt, text);
      if ((action === 'pin' || action === 'unpin') && onBranch) await session[action](onBranch.id);
      if (action === 'erase' && item && !item.erased) {
        await session.erase(item.id);
        erased.push(item.text);
        said.set(+item.createdAt, '[erased]');
      }
      if (action === 'rename') await session.rename(text);
      if (action === 'archive') await session.archive(pick % 2 === 0);
      if (action === 'remember') notes.add((await session.memories.add(text)).text);
      if (action === 'revise' && memory) notes.add((await session.memories.revise(memory.id, text)).text);
      if (action === 'forget' && memory) await session.memories.remove(memory.id);
      if (action === 'revise' || action === 'forget') notes.delete(memory?.text);
      if (action === 'race')
        await Promise.all([a, b, c, sides[side % 3]].map((device) => device.sync(remote)));
      if (action !== 'sync') continue;
      const flaky = through(remote, async (method, _, proceed) => {
        if (method !== 'push' || fault === 'none') return proceed();
        if (fault === 'answer') await proceed();
        throw new Error('dropped');
      });
      await sessions[side % 3]
        .sync(flaky, { direction })
        .catch((error) => expect(error.message).toBe('dropped'));
    }

    for (const device of [a, b, c, a, b])
      expect(await device.sync(remote)).toMatchObject([{ outcome: 'synced' }]);
    const expected = await stateOf(sessions[3]);
    expect(expected.items).toEqual([...said].map(([time, text]) => `${time} ${text}`).sort());
    expect(expected.memories).toEqual([...notes].sort());
    for (const session of sessions.slice(0, 3)) expect(await stateOf(session)).toEqual(expected);
    for (const side of sides) {
      const contents = await side.disk.contents();
      expect(erased.filter((text) => contents.includes(text))).toEqual([]);
    }
    expect(validateRequest(openaiChat.name, (await say(sessions[0], 'And now?')).request)).toEqual([]);
  });
});
