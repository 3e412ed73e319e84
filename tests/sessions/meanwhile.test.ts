import { describe, expect, it } from 'vitest';
import { intercept } from '../support/stores.ts';
import { exported, failure, turns, user, world } from './world.ts';

/** A Tierline, and another on its data that can act between two of its calls to the store. */
function contested() {
  const context = world();
  let next: { isDue(method, args): boolean; act(): Promise<unknown> } | undefined;
  const store = intercept(context.disk.open(), async (method, args, proceed) => {
    const due = next?.isDue(method, args) && next;
    if (due) next = undefined;
    if (due) await due.act();
    return proceed();
  });
  const before = (isDue, act) => {
    next = { isDue, act };
  };
  const tierline = context.start({ store });
  return { ...context, tierline, other: context.tierline, before, hasActed: () => next === undefined };
}

describe('a session that is written to between two pages of a listing', () => {
  /** Puts a page of sessions above it, and has it jump over the reader. */
  async function dodge({ other, clock, before }, id, options = {}) {
    clock.now++;
    for (let at = 0; at < 100; at++) await other.session(`newer ${at}`, options);
    clock.now++;
    before(
      (method, [filter]) => method === 'listSessions' && filter.after,
      async () => (await other.session(id)).append(user('Meanwhile')),
    );
  }

  async function family() {
    const parent = await world().tierline.session('parent');
    const [secret] = await parent.append(user('The key is 4417.'));
    return { parent, secret, fork: await parent.fork({ id: 'fork' }) };
  }

  it("loses its copy of a relative's erased item", async () => {
    const { parent, secret, fork } = await family();
    const context = contested();
    const { tierline, disk, hasActed } = context;
    for (const session of [fork, parent]) await tierline.import(session.export());
    await dodge(context, 'fork');
    await (await tierline.session('parent')).erase(secret.id);
    expect([hasActed(), (await disk.contents()).includes('key is')]).toEqual([true, false]);
  });

  it('keeps out an export that holds what it has erased', async () => {
    const { parent, secret, fork } = await family();
    const context = contested();
    const { tierline, hasActed } = context;
    await tierline.import(parent.export());
    await (await tierline.session('parent')).erase(secret.id);
    await dodge(context, 'parent');
    await expect(tierline.import(fork.export())).rejects.toMatchObject(failure('conflict', /erased here/));
    expect(hasActed()).toBe(true);
  });

  it('joins the project that an import brings', async () => {
    const project = world().tierline.project('p');
    await project.memories.add('The kettle is broken.');
    const context = contested();
    const { tierline, hasActed } = context;
    const session = await tierline.session('chat', { project: 'p' });
    await dodge(context, 'chat', { project: 'p' });
    // The owner's whole list is read first.
    context.before(
      (method, [filter]) => method === 'listSessions' && filter.after && filter.project === 'p',
      async () => (await context.other.session('chat')).append(user('Meanwhile')),
    );
    await tierline.import(project.export());
    expect([hasActed(), (await session.search('kettle')).length]).toEqual([true, 1]);
  });

  it('is synced, and not taken for deleted', async () => {
    const remote = world().tierline.asRemote();
    const context = contested();
    const { tierline, hasActed } = context;
    await (await tierline.session('chat')).sync(remote);
    await dodge(context, 'chat');
    const results = await tierline.sync(remote);
    expect(results.find(({ id }) => id === 'chat')).toMatchObject({ outcome: 'synced', pushed: 1 });
    expect(hasActed()).toBe(true);
  });
});

it('does not take a session for deleted that another sync has just pulled', async () => {
  const server = world().tierline;
  await (await server.session('chat')).append(user('Hello'));
  const remote = server.asRemote();
  const { tierline, other, before, hasActed } = contested();
  before(
    (method) => method === 'findSession',
    () => other.sync(remote),
  );
  expect(await tierline.sync(remote)).toMatchObject([{ id: 'chat', outcome: 'synced', pulled: 0 }]);
  expect(hasActed()).toBe(true);
});

it.each(['session', 'project'])(
  "leaves out of a %s's search another session that is deleted during it",
  async (searcher) => {
    const { tierline, other, before, hasActed } = contested();
    const [staying, going] = [
      await other.session('staying', { project: 'p' }),
      await other.session('going', { project: 'p' }),
    ];
    for (const session of [staying, going]) await session.append(user('The kettle is broken.'));
    const asking = await tierline.session('asking', { project: 'p' });
    before(
      (method) => method === 'read',
      () => going.delete(),
    );
    const hits = await (searcher === 'session'
      ? asking.search('kettle', { scope: 'project' })
      : tierline.project('p').search('kettle'));
    expect([hasActed(), hits.map(({ item }) => item.sessionId)]).toEqual([true, ['staying']]);
  },
);

describe.each(['json', 'markdown'])('an export as %s', (format) => {
  it.each([
    ['session', 'erase'],
    ['session', 'delete'],
    ['project', 'erase'],
    ['project', 'delete'],
  ])('of a %s throws conflict at %s', async (subject, change) => {
    const { tierline, other, before } = contested();
    const session = await other.session('chat', { project: 'p' });
    const [first] = await session.append(turns(3));
    const source = subject === 'session' ? await tierline.session('chat') : tierline.project('p');
    before(
      (method, [, stream]) => method === 'read' && stream === 'item',
      () => session[change](first.id),
    );
    await expect(exported(source, { format })).rejects.toMatchObject(
      failure('conflict', /during the export/),
    );
  });
});
