import { expect, it } from 'vitest';
import { audit } from '../../bench/src/cluster/audit.ts';
import { runCluster } from '../../bench/src/cluster/run.ts';
import { findPostgres } from '../../scripts/postgres.js';
import { hasPostgres } from '../support/postgres.ts';

const none = { lost: 0, doubled: 0, compactedTwice: 0, followersAstray: 0 };

it.skipIf(!hasPostgres || !findPostgres())(
  'loses nothing while a server and a worker are killed and PostgreSQL crashes',
  async () => {
    const run = await runCluster({ sessions: 4, connections: 12, budget: 2000, turns: 20 });
    expect(run).toMatchObject({ ...none, items: 320, overBudget: 0, crashed: 0 });
    expect([run.compactions, run.retries, run.drops]).not.toContain(0);
  },
);

it('notices each fault that it looks for', () => {
  const sound = {
    acknowledged: ['a', 'b'],
    items: [
      { seq: 1, text: 'a' },
      { seq: 2, text: 'b' },
    ],
    compactions: [{ id: 's1', throughSeq: 1 }],
    followers: [{ seqs: [1, 2], compactions: ['s1'], drops: 0 }],
  };
  expect(audit(sound)).toEqual(none);
  expect(audit({ ...sound, acknowledged: ['a', 'b', 'c'] }).lost).toBe(1);
  expect(audit({ ...sound, items: [...sound.items, { seq: 3, text: 'b' }] }).doubled).toBe(1);
  expect(audit({ ...sound, items: [sound.items[0], { seq: 3, text: 'b' }] }).doubled).toBe(1);
  expect(
    audit({ ...sound, compactions: [...sound.compactions, { id: 's2', throughSeq: 1 }] }).compactedTwice,
  ).toBe(1);
  for (const seqs of [[1], [2, 1], [1, 2, 2]])
    expect(audit({ ...sound, followers: [{ ...sound.followers[0], seqs }] }).followersAstray).toBe(1);
});
