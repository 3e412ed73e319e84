import { expect, test } from 'vitest';
import { runKills } from '../../bench/src/durability/kills/campaign.ts';

const none = { contents: [], integrity: [], recovery: [], request: [] };

test('a killed process loses nothing acknowledged, and leaves a sound file and a session that goes on', async () => {
  const kills = await runKills(
    [
      { target: 'creation', trigger: 'statement', share: 0.5 },
      { target: 'append', trigger: 'clock', share: 0.2 },
      { target: 'compaction', trigger: 'statement', share: 0.8 },
      { target: 'summary', trigger: 'statement', share: 0.4 },
      { target: 'erasure', trigger: 'clock', share: 0.3 },
      { target: 'import', trigger: 'statement', share: 0.95 },
      { target: 'upgrade', trigger: 'statement', share: 0.5 },
    ],
    { oldSessions: 20 },
  );
  expect(kills.map(({ problems }) => problems)).toEqual(kills.map(() => none));
  // Where a kill by the clock lands depends on the machine.
  expect(kills.filter(({ trigger, landedInside }) => trigger === 'statement' && !landedInside)).toEqual([]);
  expect(kills.filter(({ acknowledgedItems }) => acknowledgedItems > 0)).toHaveLength(5);
});
