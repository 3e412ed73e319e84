import { expect, it } from 'vitest';
import { say, world } from './world.ts';

it('counts what a request holds of artifacts in their own bucket', async () => {
  const { tierline } = world();
  await tierline.project('p').addFiles([
    { path: '.tierline/artifacts/report.md', content: 'The walrus census counted 412 animals.' },
    { path: 'notes.md', content: 'The walrus census is in May.' },
  ]);
  const { pack } = await say(
    await tierline.session('chat', { project: 'p' }),
    'What about the walrus census?',
  );
  expect(
    pack.items
      .filter(({ form }) => form === 'recalled')
      .map(({ bucket }) => bucket)
      .sort(),
  ).toEqual(['artifacts', 'longTerm']);
  expect(pack.buckets.artifacts).toBeGreaterThan(0);
  expect(Object.values(pack.buckets).reduce((sum, tokens) => sum + tokens)).toBe(pack.tokens);
});
