import type { Sent, Session } from '../api.ts';
import { ask } from '../asking/ask.ts';
import type { Answer } from '../asking/ask-types.ts';
import { inTurn } from '../asking/in-turn.ts';
import { logResults, questionOf } from '../asking/question.ts';
import { quote } from '../asking/quote.ts';
import { send } from '../asking/send.ts';
import { toToolCall } from '../asking/tool-call.ts';
import { runCommand } from '../commands/slash-commands.ts';
import { toCosts } from '../costs/totals.ts';
import type { Prepared } from '../fitted.ts';
import { Incoming } from '../following/incoming.ts';
import { journalOf } from '../journal/journal.ts';
import type { ContextItem } from '../log/context-item.ts';
import type { Item } from '../log/item.ts';
import { memoriesOf } from '../memories/memories.ts';
import { checkChatModel, checkFormat, checkOptions } from '../option-checks.ts';
import type { ListOptions, PrepareOptions } from '../options.ts';
import { describePack } from '../packing/describe.ts';
import type { Pack } from '../packing/pack.ts';
import type { Format, WireTypes } from '../ports/format.ts';
import { runTool } from '../recall/run-tool.ts';
import { searchOf } from '../search/searcher.ts';
import { updatesSince } from '../sharing/updates.ts';
import { append, toEntries } from './append.ts';
import { branches } from './branches.ts';
import { choose, siblings } from './choosing.ts';
import type { Engine } from './engine.ts';
import { Exchange } from './exchange.ts';
import { explainIn } from './explain-in.ts';
import { type Handle, projectHandle } from './handle.ts';
import { lifecycleOf } from './lifecycle.ts';
import {
  history,
  listChanges,
  listCharges,
  listCompactions,
  listItems,
  listPacks,
  type Run,
} from './listing.ts';
import { compact } from './manual-compaction.ts';
import { pinFile, unpinFile } from './pinned-files.ts';
import { itemSeq, pin, unpin } from './pins.ts';
import { preview } from './preview.ts';
import { compactionStatus, compactLater } from './queued-work.ts';
import { appendOnce } from './receipts.ts';
import { addCharge } from './spending.ts';
import { status } from './status.ts';

/** Checks each call's arguments and hands it on. A session keeps no state here, so any number may be open. */
export function createSession(engine: Engine, handle: Handle): Session {
  const { runtime } = engine;
  const { limits } = runtime.config;
  const exchange = new Exchange(engine, handle);
  const { run } = exchange;
  const memories = memoriesOf({
    own: run,
    agent: handle.agent,
    async project() {
      const id = await run(async ({ project }) => project);
      return id === '' ? undefined : (work) => runtime.run(projectHandle(id, handle.owner), work);
    },
  });
  const search: Session['search'] = async (query, options = {}) => {
    checkOptions('query', { query });
    checkOptions('search', options);
    const wanted = searchOf(query, handle.agent, options);
    return run((tx) => engine.searcher.search(tx, wanted));
  };

  const listing =
    <Value>(list: (run: Run, options: ListOptions) => AsyncIterable<Value>) =>
    (options: ListOptions = {}): AsyncIterable<Value> => {
      checkOptions('list', options);
      return list(run, { ...options });
    };

  const session: Session = {
    ...lifecycleOf(engine, handle, (other) => createSession(engine, other)),
    id: handle.sessionId,
    agent: handle.agent,
    owner: handle.owner,
    memories,
    journal: journalOf(run, runtime),
    search,

    async prepare<Wire extends WireTypes, Request extends Wire['request']>(
      format: Format<Wire>,
      request: Request,
      options: PrepareOptions = {},
    ): Promise<Prepared<Request>> {
      checkOptions('prepare', options);
      return (await exchange.prepare(new Incoming(format, request, limits), {
        ...options,
      })) as Prepared<Request>;
    },

    async record(format, reply, options = {}) {
      checkFormat(format);
      checkOptions('record', options);
      return (await exchange.record(format, format.readReply(reply), options)).item;
    },

    recordStream(format, stream, options = {}) {
      checkFormat(format);
      checkOptions('record', options);
      return exchange.recordStream(format, stream, options);
    },

    async send<Wire extends WireTypes, Request extends Wire['request'], Result>(
      format: Format<Wire>,
      request: Request,
      call: (request: Request, pack: Pack) => Result | PromiseLike<Result>,
      options: PrepareOptions = {},
    ): Promise<Sent<Result>> {
      checkOptions('send', { call });
      checkOptions('prepare', options);
      const incoming = new Incoming(format, request, limits);
      return (await send(exchange, incoming, (fitted, pack) => call(fitted as Request, pack), {
        ...options,
      })) as Sent<Result>;
    },

    async recordError(format, error, options = {}) {
      checkFormat(format);
      checkOptions('record', options);
      return exchange.recordError(format, error, options);
    },

    async ask(model, input = {}) {
      checkChatModel(model);
      checkOptions('ask', input);
      const given = { ...input };
      const asking = (): Promise<Answer> => ask(exchange, model, given);
      return given.sibling ? asking() : inTurn(engine, handle, asking);
    },

    async recordResults(results, options = {}) {
      checkOptions('results', { results });
      checkOptions('recordResults', options);
      const { answerId } = options;
      const entries = questionOf({ results }, limits);
      await run((tx) => logResults(tx, entries, answerId));
    },

    toolCalls: (itemId) =>
      run(async (tx) => {
        const { message } = (await tx.items.get(itemSeq(tx, itemId))) as Item;
        return message.parts.filter((part) => part.type === 'call').map(toToolCall);
      }),

    async quote(model, input = {}) {
      checkChatModel(model);
      checkOptions('ask', input);
      const question = questionOf(input, limits);
      return run((tx) => quote(tx, model, input, question));
    },

    async append(items, options = {}) {
      checkOptions('append', options);
      const { key } = options;
      const entries = toEntries(items, limits);
      return run((tx) => (key === undefined ? append(tx, entries) : appendOnce(tx, entries, key)));
    },

    async history<Wire extends WireTypes>(format: Format<Wire>): Promise<Wire['message'][]> {
      checkFormat(format);
      return run((tx) => history(tx, format));
    },

    async pack(options = {}) {
      checkOptions('pack', options);
      return run(async (tx) => describePack(await preview(tx, engine, options.draft), tx.ref.key, 'preview'));
    },

    async explainNext(itemId, options = {}) {
      checkOptions('pack', options);
      return run(async (tx) => explainIn(tx, await preview(tx, engine, options.draft), itemId));
    },

    async compact(options = {}) {
      checkOptions('compact', options);
      return options.background ? compactLater(engine, handle, options) : compact(engine, handle, options);
    },

    async charge(call) {
      checkOptions('charge', call);
      return run((tx) => addCharge(tx, { ...call, purpose: 'other' }));
    },

    async runTool(call) {
      checkOptions('toolCall', call);
      return runTool(call, { exchange, memories });
    },

    async pinFile(path) {
      checkOptions('path', { path });
      return run((tx) => pinFile(tx, path));
    },

    async unpinFile(path) {
      checkOptions('path', { path });
      return run((tx) => unpinFile(tx, path));
    },

    pinnedFiles: () => run(async ({ state }) => [...(state.pinnedFiles ?? [])]),
    item: (itemId) =>
      run(
        async (tx) =>
          tx.describe(await tx.items.getAll([itemSeq(tx, itemId)], { keep: false }))[0] as ContextItem,
      ),
    items: listing(listItems),
    packs: listing(listPacks),
    changes: () => listChanges(run),
    charges: listing(listCharges),
    compactionStatus: () => run((tx) => compactionStatus(tx, engine)),
    compactions: () => listCompactions(run),
    costs: () => run(async ({ state }) => toCosts(state.spent ?? [])),
    status: () => run((tx) => status(tx, runtime)),
    pin: (itemId) => run((tx) => pin(tx, itemId)),
    unpin: (itemId) => run((tx) => unpin(tx, itemId)),
    choose: (itemId) => run((tx) => choose(tx, itemId)),
    branches: () => run(branches),
    siblings: (itemId) => run((tx) => siblings(tx, itemId)),

    async recordDraft(format, reply, options = {}) {
      checkFormat(format);
      checkOptions('record', options);
      await exchange.recordDraft(format, format.readReply(reply), options);
    },

    async updates(cursor) {
      checkOptions('updates', { cursor });
      return run((tx) => updatesSince(tx, cursor));
    },

    async watch(listener) {
      checkOptions('watch', { listener });
      return runtime.watcher.watch(handle.key ?? (await run(async ({ ref }) => ref.key)), handle, listener);
    },

    async command(input) {
      checkOptions('command', { input });
      return runCommand(session, input);
    },
  };
  return session;
}
