import { memoryStore } from '@tierline/store-memory';
import { describe, expect, test } from 'vitest';
import { everyPage, useRig } from './harness.ts';
import { chatRequest, newWorkspace, PRIVATE_WORD, SHARED_WORD } from './workspace.ts';

async function setUp(options?: Parameters<typeof useRig>[0]) {
  const rig = useRig(options);
  const workspace = await newWorkspace(rig);
  return { rig, ...workspace, alice: rig.as('alice'), eddie: rig.as('eddie'), vera: rig.as('vera') };
}

describe.each([
  ["the store's registry", () => ({})],
  ["the server's own registry", () => ({ store: memoryStore() })],
])('with %s', (_, options) => {
  test('members are listed on both sides, and a change holds from the next request', async () => {
    const { rig, alice, eddie } = await setUp(options());
    await rig.as('bob').ok('PUT', '/v1/projects/team');
    await rig.as('bob').ok('PUT', '/v1/projects/team/members/eddie', { role: 'viewer' });
    const members = await everyPage(alice, '/v1/projects/team/members', 'members');
    expect(members.map(({ user, role }) => `${user} ${role}`).sort()).toEqual([
      'eddie editor',
      'vera viewer',
    ]);
    const projects = await everyPage(eddie, '/v1/shared-projects', 'projects');
    expect(projects.map(({ owner, id, role }) => `${owner} ${id} ${role}`).sort()).toEqual([
      'alice team editor',
      'bob team viewer',
    ]);

    const append = async () =>
      (await eddie.call('POST', '/v1/sessions/chat/items?owner=alice', { role: 'user', content: 'Hi' }))
        .status;
    expect(await append()).toBe(201);
    await alice.ok('PUT', '/v1/projects/team/members/eddie', { role: 'viewer' });
    expect(await append()).toBe(403);
    await alice.ok('DELETE', '/v1/projects/team/members/eddie');
    expect(await append()).toBe(404);
    expect((await eddie.ok('GET', '/v1/shared-projects')).projects).toMatchObject([{ owner: 'bob' }]);
  });

  test('a member can leave, and can remove nobody else', async () => {
    const { alice, vera } = await setUp(options());
    expect((await vera.call('DELETE', '/v1/projects/team/members/eddie?owner=alice')).status).toBe(403);
    await vera.ok('DELETE', '/v1/projects/team/members/vera?owner=alice');
    expect((await alice.ok('GET', '/v1/projects/team/members')).members).toMatchObject([{ user: 'eddie' }]);
  });

  test("the owner's audit log has writes, exports and refusals, without content", async () => {
    const { rig, alice, eddie, vera } = await setUp(options());
    await eddie.ok('POST', '/v1/sessions/chat/items?owner=alice', { role: 'user', content: SHARED_WORD });
    await vera.ok('GET', '/v1/sessions/chat/items?owner=alice');
    await vera.ok('GET', '/v1/sessions/chat/export?owner=alice&format=markdown');
    await vera.call('POST', '/v1/sessions/chat/reset?owner=alice');
    await rig.as('mallory').call('GET', '/v1/sessions/diary?owner=alice');
    await vera.call('GET', '/v1/sessions/diary?owner=alice');
    const entries = await everyPage(alice, '/v1/audit', 'entries');
    expect((await rig.as('mallory').ok('GET', '/v1/audit')).entries).toMatchObject([
      { user: 'mallory', workspace: 'alice', session: 'diary', status: 404 },
    ]);
    expect(entries.slice(0, 5)).toMatchObject([
      { user: 'vera', action: 'getSession', session: 'diary', status: 404 },
      { user: 'vera', action: 'resetSession', session: 'chat', status: 403 },
      { user: 'vera', action: 'exportSession', status: 200 },
      { user: 'eddie', action: 'appendItems', status: 201 },
      { user: 'alice', action: 'setMember', project: 'team', target: 'vera', role: 'viewer' },
    ]);
    expect(entries).toHaveLength(24);
    expect(JSON.stringify(entries)).not.toContain(SHARED_WORD);
    expect((await eddie.ok('GET', '/v1/audit')).entries).toEqual([]);
  });
});

test('audit entries outlast an outage of the store, and go when they are old', async () => {
  let now = 1e12;
  const rig = useRig({ auditMaxAgeMs: 7_200_000, engine: { now: () => now } });
  const alice = rig.as('alice');
  const audited = async () => (await alice.ok('GET', '/v1/audit')).entries.map(({ session }: any) => session);
  const registry = rig.store.registry!;
  const { put } = registry;
  registry.put = () => Promise.reject(new Error('down'));
  await alice.ok('POST', '/v1/sessions', { id: 'old' });
  expect(await audited()).toEqual([]);
  registry.put = put;
  expect(await audited()).toEqual(['old']);
  now += 8_000_000;
  await alice.ok('POST', '/v1/sessions', { id: 'new' });
  expect(await audited()).toEqual(['new']);
});

test('an editor cannot move a session, choose an id, lift a spending limit or leave the project', async () => {
  const { eddie } = await setUp();
  const tries: [string, string, object | undefined, number][] = [
    ['PATCH', '/chat', { project: 'home' }, 403],
    ['PATCH', '/chat', { project: '' }, 403],
    ['PATCH', '/chat', { spendingLimit: 1000 }, 403],
    ['PATCH', '/diary', { project: 'team' }, 404],
    ['POST', '', { id: 'diary', project: 'team' }, 403],
    ['POST', '', { id: 'unused', project: 'team' }, 403],
    ['POST', '/chat/fork', { id: 'diary' }, 403],
    ['POST', '', {}, 404],
    ['GET', '', undefined, 404],
  ];
  for (const [method, path, body, status] of tries)
    expect(
      (await eddie.call(method, `/v1/sessions${path}?owner=alice`, body)).status,
      `${method} ${path}`,
    ).toBe(status);
});

test('a session that was moved in does not bring its old project along', async () => {
  const { alice, eddie, privateIds } = await setUp();
  await alice.ok('POST', '/v1/sessions', { id: 'trip', project: 'home' });
  await alice.ok('PUT', '/v1/sessions/trip/pinned-files?path=notes.md');
  const { pack } = await alice.ok('POST', '/v1/sessions/trip/prepare', chatRequest('Which harbour?'));
  await alice.ok('PATCH', '/v1/sessions/trip', { project: 'team' });
  const fork = await eddie.ok('POST', '/v1/sessions/trip/fork?owner=alice');
  expect((await alice.call('GET', `/v1/sessions/trip/packs/${pack.id}/replay`)).text).toContain(PRIVATE_WORD);

  for (const id of ['trip', fork.id]) {
    const ask = (method: string, path: string, body?: object) =>
      eddie.call(method, `/v1/sessions/${id}${path}${path.includes('?') ? '&' : '?'}owner=alice`, body);
    for (const path of ['/packs', `/packs/${pack.id}`, `/packs/${pack.id}/replay`, '/export'])
      expect((await ask('GET', path)).status).toBe(403);
    expect((await ask('POST', '/preview')).status).toBe(403);
    expect((await ask('POST', '/prepare', chatRequest('Go on.'))).status).toBe(403);
    expect((await ask('DELETE', `/memories/${privateIds.projectMemoryId}`)).status).toBe(404);
    for (const answer of [
      await ask('GET', '/items'),
      await ask('GET', '/memories'),
      await ask('GET', '/export?format=markdown'),
      await ask('POST', '/search', { query: 'harbour password', scope: 'project' }),
    ]) {
      expect(answer.status).toBe(200);
      expect(answer.text).not.toContain(PRIVATE_WORD);
    }
  }
  const fresh = await eddie.ok('POST', '/v1/sessions/trip/new-from-task?owner=alice');
  const prepared = await eddie.ok(
    'POST',
    `/v1/sessions/${fresh.id}/prepare?owner=alice`,
    chatRequest('Which harbour?'),
  );
  expect(JSON.stringify(prepared)).not.toContain(PRIVATE_WORD);
});

test("an import goes to the caller's workspace, whoever the file names", async () => {
  const { alice } = await setUp();
  const { text } = await alice.call('GET', '/v1/projects/team/export');
  const other = useRig();
  expect((await other.as('bob').ok('POST', '/v1/import', text)).sessions).toMatchObject([
    { id: 'chat', owner: 'bob' },
  ]);
  expect(await other.store.owners()).toEqual(['bob']);
});
