import type { ServerOptions } from '@tierline/server';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { STREAMS } from '../../packages/core/src/log/state.ts';
import { allRoutes } from '../../packages/server/src/routes/index.ts';
import { fullAgent } from './full-agent.ts';
import { type Answer, answerOf, type Caller, createRig, type Rig, tokenFor } from './harness.ts';
import { type RouteCase, routeCases } from './route-cases.ts';
import { staged, stagedInPrivate } from './staging.ts';
import { type Ids, newWorkspace, PRIVATE_WORD, SHARED_WORD, type Workspace } from './workspace.ts';

const STRANGER = 'mallory';

interface Operation {
  readonly operationId: string;
  readonly method: string;
  readonly path: string;
  readonly security: unknown[];
  readonly responses: object;
}

/** Whose things a call names. */
interface Target {
  readonly owner?: string | undefined;
  readonly session: string;
  readonly project: string;
  readonly ids: Ids;
}

async function readOperations(): Promise<Operation[]> {
  const rig = createRig();
  const { paths } = await rig.withToken(undefined).ok('GET', '/openapi.json');
  await rig.server.close();
  return Object.entries<object>(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
    })),
  );
}

const operations = await readOperations();

function addressOf(
  { path }: Operation,
  { query }: RouteCase,
  { owner, session, project, ids }: Target,
): string {
  const isProject = path.startsWith('/v1/projects');
  const values: Record<string, string> = {
    ...ids,
    id: isProject ? project : session,
    memoryId: isProject ? ids.projectMemoryId : ids.memoryId,
    laterPackId: ids.packId,
    user: STRANGER,
    project,
  };
  const search = [query, owner && `owner=${owner}`].filter(Boolean).join('&');
  return `${path}${search && `?${search}`}`.replace(/\{(\w+)\}/g, (_, name) => {
    if (values[name] === undefined) throw new Error(`The sweep has no value for {${name}}.`);
    return values[name];
  });
}

/** Of events that never end, only the first. */
async function readAnswer(response: Response): Promise<Answer> {
  if (response.headers.get('content-type') !== 'text/event-stream') return answerOf(response);
  const reader = response.body!.getReader();
  const { value } = await reader.read();
  await reader.cancel();
  return answerOf(new Response(value, response));
}

/** Every row, record, total and member of one owner. */
async function contentsOf({ store, as }: Rig, owner: string): Promise<unknown> {
  const rows = await store.listSessions({ owner, limit: 100 });
  const records = rows.flatMap((row) => STREAMS.map((stream) => store.read(row, stream, [[1, 2 ** 30]])));
  const members = ['team', 'home'].map((id) => as(owner).ok('GET', `/v1/projects/${id}/members`));
  const tallies = (await store.tallies(owner)).map((tally) => JSON.stringify(tally)).sort();
  return { rows, tallies, records: await Promise.all(records), members: await Promise.all(members) };
}

/** Tries every operation of the OpenAPI document as everybody who should not get through, and then as those who should. */
export function sweep(open: () => Promise<Partial<ServerOptions>>): void {
  let rig: Rig;
  let untouched: Workspace;
  let contents: unknown;
  let setup: Awaited<ReturnType<typeof fullAgent>> | undefined;
  beforeAll(async () => {
    setup = await fullAgent();
    rig = createRig({ ...(await open()), agent: setup.agent });
    untouched = await stagedInPrivate(rig, await staged(rig, await newWorkspace(rig), 'waiting'));
    contents = await contentsOf(rig, untouched.owner);
  });
  afterAll(async () => {
    await rig?.server.close();
    await setup?.remove();
  });

  const shared = ({ owner, ids }: Workspace): Target => ({ owner, ids, session: 'chat', project: 'team' });

  async function send(
    caller: Caller,
    operation: Operation,
    workspace: Workspace,
    target: Target,
  ): Promise<Answer> {
    const given = routeCases[operation.operationId]!;
    const body =
      typeof given.body === 'function'
        ? await given.body(rig.as(workspace.owner))
        : JSON.stringify(given.body)?.replaceAll('{project}', target.project);
    const answer = await readAnswer(
      await caller.open(operation.method, addressOf(operation, given, target), body),
    );
    expect(answer.text).not.toContain(PRIVATE_WORD);
    return answer;
  }

  function expectSuccess({ operationId, responses }: Operation, { status, text, body }: Answer): void {
    expect(Object.keys(responses), text).toContain(String(status));
    expect(status).toBeLessThan(300);
    // Parsing drops what the schema does not know, so this finds both missing and undescribed fields.
    const schema = allRoutes.find(({ id }) => id === operationId)?.response;
    if (schema && !text.startsWith('event: ')) expect(schema.parse(body)).toEqual(body);
  }

  test('every operation has a case, and every case an operation', () => {
    expect(operations.map(({ operationId }) => operationId).sort()).toEqual(Object.keys(routeCases).sort());
  });

  test.each(operations.filter(({ operationId }) => routeCases[operationId]))(
    '$operationId',
    async (operation) => {
      const { needs, stage } = routeCases[operation.operationId]!;
      const { owner, editor, viewer } = untouched;
      const own = { ...shared(untouched), owner: undefined };
      const target = needs === 'self' || needs === 'public' ? own : shared(untouched);
      const refused = async (caller: Caller, at: Target, statuses: number[]): Promise<Answer> => {
        const answer = await send(caller, operation, untouched, at);
        expect(statuses, answer.text).toContain(answer.status);
        expect(answer.text).not.toContain(SHARED_WORD);
        return answer;
      };

      expect(operation.security.length === 0).toBe(needs === 'public');
      if (needs === 'public') {
        const answer = await refused(rig.withToken(undefined), own, [200]);
        expect(answer.text).not.toContain(owner);
        return expectSuccess(operation, answer);
      }

      const badTokens = [
        undefined,
        tokenFor(owner, { expiresIn: -5 }),
        tokenFor(owner, { secret: 'another secret' }),
      ];
      for (const token of badTokens) await refused(rig.withToken(token), target, [401]);

      // What they make in their own workspace must not answer for them in the next test.
      const stranger = rig.as(`${STRANGER}-${operation.operationId}`);
      if (needs === 'self') await refused(stranger, shared(untouched), [400]);
      else {
        const missing = await refused(stranger, { ...target, owner: 'nobody' }, [404]);
        expect((await refused(stranger, target, [404])).text).toBe(missing.text);
        const diary = { owner, session: 'diary', project: 'home', ids: untouched.privateIds };
        const noDiary = await refused(stranger, { ...diary, owner: 'nobody' }, [404]);
        expect((await refused(rig.as(editor), diary, [404])).text).toBe(noDiary.text);
      }
      // The same ids, in a workspace of their own.
      await refused(stranger, own, [200, 201, 204, 404, 409]);
      if (needs === 'editor' || needs === 'owner') await refused(rig.as(viewer), target, [403]);
      if (needs === 'owner') await refused(rig.as(editor), target, [403]);
      if (needs === 'viewer')
        expectSuccess(operation, await send(rig.as(viewer), operation, untouched, target));
      if (/\{\w+(Id|Name)\}/.test(operation.path) && needs !== 'owner')
        await refused(rig.as(editor), { ...target, ids: untouched.privateIds }, [404]);
      expect(await contentsOf(rig, owner)).toEqual(contents);

      for (const role of needs === 'editor' ? (['editor', 'owner'] as const) : (['owner'] as const)) {
        const isRead = needs === 'viewer' || operation.method === 'GET';
        const plain = isRead ? untouched : await newWorkspace(rig, `-${role}-${operation.operationId}`);
        const workspace = stage ? await staged(rig, plain, stage) : plain;
        const at = { ...shared(workspace), ...(role === 'owner' && { owner: undefined }) };
        expectSuccess(operation, await send(rig.as(workspace[role]), operation, workspace, at));
      }
    },
  );

  test('the log holds no content, query or token', () => {
    const logged = JSON.stringify(rig.logs);
    expect(logged).toContain('/v1/sessions/:id/search');
    expect(logged).not.toMatch(new RegExp(`${SHARED_WORD}|${PRIVATE_WORD}|harbour|eyJ`));
    expect(rig.logs.filter(({ level }) => level === 'error')).toEqual([]);
  });
}
