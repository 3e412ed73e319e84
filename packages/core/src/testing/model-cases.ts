import type { SessionChange, Store } from '../ports/store.ts';
import { assertEqual, assertRejects } from './assertions.ts';
import { asStored, type Cases, readAll } from './fixtures.ts';
import { nearestAmong } from './index-fixtures.ts';
import { changed, listed, type Model, type Models, postingsIn, seqAt } from './model.ts';
import { Dice, projects, streams, tags } from './model-dice.ts';

const limits = [1, 3, 1000];

/** Makes one change or a batch of several, and gives what the store must then hold. */
async function write(store: Store, dice: Dice, before: Models, where: string): Promise<Models> {
  const owner = dice.pick(dice.owners);
  const changes: SessionChange[] = [];
  let outcome: ReturnType<typeof changed> = before;
  for (let left = dice.pick([1, 1, 2, 4]); left > 0 && typeof outcome !== 'string'; left--) {
    const change = dice.change(outcome, owner);
    changes.push(change);
    outcome = changed(outcome, owner, change);
  }
  const [first] = changes;
  const call =
    changes.length === 1 && first?.kind === 'commit' && !first.rename
      ? store.commit({ owner, key: first.key }, first.commit)
      : store.batch(owner, changes);
  if (outcome === 'rejected') await assertRejects(call, 'store_failed', `the write ${where}`);
  else assertEqual(await call, outcome !== 'lost', `the write ${where}`);
  return typeof outcome === 'string' ? before : outcome;
}

async function compareStream(store: Store, dice: Dice, model: Model, where: string): Promise<void> {
  const { session } = model;
  const [stream, limit, tag] = [dice.pick(streams), dice.pick(limits), dice.pick(tags)];
  const records = model.records.filter((held) => held.stream === stream).sort((a, b) => a.seq - b.seq);
  assertEqual(await readAll(store, session, stream), asStored(records), `read ${where}`);
  const tagged = asStored(records.filter((held) => held.tag === tag));
  assertEqual(await store.find(session, stream, [tag]), tagged, `find ${where}`);

  const through = dice.pick([undefined, dice.below(model.records.length + 2)]);
  const counts = (seq: number): boolean => through === undefined || seq <= through;
  const groups = [dice.terms(), dice.terms(), dice.terms()];
  const searched = records.filter(({ seq }) => counts(seq));
  const postings = groups.map((group) => postingsIn(searched, group).slice(0, limit));
  assertEqual(await store.postings(session, stream, groups, limit, through), postings, `postings ${where}`);
  const query = Float32Array.from(dice.values());
  const vectors = model.vectors.filter((held) => held.stream === stream && counts(seqAt(held.posting)));
  const nearest = nearestAmong(vectors, query, limit);
  assertEqual(await store.nearest(session, stream, query, limit, through), nearest, `nearest ${where}`);
}

async function compareSessions(store: Store, dice: Dice, models: Models, where: string): Promise<void> {
  const filter = {
    owner: dice.pick(dice.owners),
    project: dice.pick([undefined, ...projects]),
    limit: dice.pick(limits),
    after: dice.pick([undefined, { updatedAt: dice.below(3), key: dice.pick(dice.keys) }]),
  };
  assertEqual(await store.listSessions(filter), listed(models, filter), `listSessions ${where}`);
  const wanted = { owner: filter.owner, agent: 'agent', name: dice.pick(dice.names) };
  const named = models.find(({ session }) => session.owner === wanted.owner && session.name === wanted.name);
  assertEqual(await store.findSession(wanted), named?.session, `findSession ${where}`);
}

async function compareWithModel(store: Store, seed: number): Promise<void> {
  const dice = new Dice(seed);
  let models: Models = [];
  for (let step = 0; step < 250; step++) {
    const where = `at step ${step} of seed ${seed}`;
    models = await write(store, dice, models, where);
    if (step % 100 === 99) await store.purge();
    for (const model of models) await compareStream(store, dice, model, where);
    await compareSessions(store, dice, models, where);
  }
}

export const modelCases: Cases = {
  'reads, searches and lists as a naive model does, through a seeded run of commits and batches': async (
    store,
  ) => {
    for (const seed of [1, 2]) await compareWithModel(store, seed);
  },
};
