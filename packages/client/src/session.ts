import type { ContextItem, ForkOptions, SessionInfo, SessionOptions, SessionUpdate } from '@tierline/core';
import { liveEvents } from './live.ts';
import { memoriesOf } from './memories.ts';
import { errorAsJson } from './provider-error.ts';
import { Resource } from './resource.ts';
import { asksOf, runsOf } from './runs.ts';
import { type Query, segment, type Transport } from './transport.ts';
import type { FormatRef, PagedListOptions, RemoteRecordOptions, RemoteSession } from './types.ts';

const KEY_BYTES = 16;

const nameOf = (format: FormatRef): string => (typeof format === 'string' ? format : format?.name);
const idOf = ({ pack }: RemoteRecordOptions = {}): string | undefined =>
  typeof pack === 'string' ? pack : pack?.id;
const ofItem = (id: string): string => `/items/${segment(id)}`;
const ofPack = (id: string): string => `/packs/${segment(id)}`;
const ofCheckpoint = (id: string): string => `/checkpoints/${segment(id)}`;

function toQuery({ after, before, newestFirst, limit }: PagedListOptions = {}): Query {
  return { after, before, limit, order: newestFirst ? 'newest' : undefined };
}

/** `randomUUID` is missing from pages that are not served securely. */
function newKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(KEY_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function remoteSession(
  transport: Transport,
  id: string,
  { agent, owner }: Pick<SessionOptions, 'agent' | 'owner'>,
): RemoteSession {
  const at = new Resource(transport, `/v1/sessions/${segment(id)}`, { agent, owner });
  const update = async (body: SessionUpdate): Promise<void> => {
    await at.call('PATCH', '', { body, isRepeatable: true });
  };
  const beget = async (path: string, body: ForkOptions | undefined): Promise<RemoteSession> =>
    remoteSession(transport, (await at.call<SessionInfo>('POST', path, { body })).id, { agent, owner });

  return {
    id,
    agent,
    owner,
    memories: memoriesOf(at),
    runs: runsOf(at),
    ...asksOf(at),
    info: () => at.call('GET', ''),
    update,
    rename: (name) => update({ name }),
    archive: (archived = true) => update({ archived }),
    delete: () => at.call('DELETE', ''),
    reset: () => at.call('POST', '/reset'),
    fork: (options) => beget('/fork', options),
    newFromTask: (options) => beget('/new-from-task', options),
    export: (options) => at.export(options),

    async append(items, { key = newKey() } = {}) {
      // A header holds only Latin-1.
      const headers = { 'idempotency-key': /^[!-~]*$/.test(key) ? key : segment(key) };
      return at.field<ContextItem[]>('items', 'POST', '/items', { body: items, headers, isRepeatable: true });
    },
    items: (options) => at.list('items', '/items', toQuery(options)),
    item: async (itemId) => at.call('GET', ofItem(itemId)),
    erase: async (itemId) => at.call('DELETE', ofItem(itemId)),
    siblings: async (itemId) => at.all('items', `${ofItem(itemId)}/siblings`),
    branches: () => at.all('branches', '/branches'),
    choose: async (itemId) => at.call('POST', `${ofItem(itemId)}/choose`),
    history: (format) => at.all('messages', '/history', { format: nameOf(format) }, (messages) => messages),

    pin: async (itemId) => at.call('PUT', `${ofItem(itemId)}/pin`),
    unpin: async (itemId) => at.call('DELETE', `${ofItem(itemId)}/pin`, { isRepeatable: true }),
    pinFile: (path) => at.call('PUT', '/pinned-files', { query: { path } }),
    unpinFile: (path) => at.call('DELETE', '/pinned-files', { query: { path }, isRepeatable: true }),
    pinnedFiles: () => at.field('paths', 'GET', '/pinned-files'),

    prepare: (format, request, options) =>
      at.call('POST', '/prepare', { body: { ...options, format: nameOf(format), request } }),
    record: (format, reply, options) =>
      at.call('POST', '/record', {
        body: { format: nameOf(format), reply, pack: idOf(options) },
        isRepeatable: idOf(options) !== undefined,
      }),
    recordDraft: (format, reply, options) =>
      at.call('PUT', '/draft', { body: { format: nameOf(format), reply, pack: idOf(options) } }),
    recordError: (format, error, options) =>
      at.field('retry', 'POST', '/record-error', {
        body: { format: nameOf(format), error: errorAsJson(error) ?? null, pack: idOf(options) },
      }),
    runTool: ({ id: callId, name, input }) =>
      at.field('result', 'POST', '/run-tool', { body: { id: callId, name, input } }),
    status: () => at.call('GET', '/status'),

    pack: (options) => at.call('POST', '/preview', { body: options, isRepeatable: true }),
    explainNext: async (itemId, options) =>
      at.call('POST', `/preview/explain/${segment(itemId)}`, { body: options, isRepeatable: true }),
    packs: (options) => at.list('packs', '/packs', toQuery(options)),
    getPack: async (packId) => at.call('GET', ofPack(packId)),
    replay: async (packId) => at.untouched('GET', `${ofPack(packId)}/replay`),
    explain: async (packId, itemId) => at.call('GET', `${ofPack(packId)}/explain/${segment(itemId)}`),
    diff: async (before, after) => at.call('GET', `${ofPack(before)}/diff/${segment(after)}`),

    compact: (options) => at.call('POST', '/compact', { body: options }),
    compactionStatus: () => at.call('GET', '/compaction'),
    compactions: () => at.all('compactions', '/compactions'),
    flashSave: (label) => at.call('POST', '/flash-save', { body: { label } }),
    command: (input) => at.field('result', 'POST', '/command', { body: { input } }),

    checkpoint: (label, options) => at.call('POST', '/checkpoints', { body: { ...options, label } }),
    checkpoints: () => at.all('checkpoints', '/checkpoints'),
    getCheckpoint: async (checkpointId) => at.call('GET', ofCheckpoint(checkpointId)),
    keepCheckpoint: async (checkpointId, keep = true) =>
      at.call('PATCH', ofCheckpoint(checkpointId), { body: { keep }, isRepeatable: true }),
    deleteCheckpoint: async (checkpointId) => at.call('DELETE', ofCheckpoint(checkpointId)),
    restore: async (checkpointId) => at.call('POST', `${ofCheckpoint(checkpointId)}/restore`),
    recovery: () => at.call('GET', '/recovery'),
    resume: (options) => at.field('items', 'POST', '/resume', { body: options }),

    search: (query, options) =>
      at.field('hits', 'POST', '/search', { body: { ...options, query }, isRepeatable: true }),
    costs: () => at.call('GET', '/costs'),
    events: (options) => liveEvents(transport, `${at.path}/events`, at.scope, options),
    charges: () => at.list('charges', '/charges'),
  };
}
