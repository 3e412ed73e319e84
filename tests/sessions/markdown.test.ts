import { describe, expect, it } from 'vitest';
import { fillSample } from './sample.ts';
import { exported, user, world } from './world.ts';

const markdown = (source) => exported(source, { format: 'markdown' });

describe('a Markdown export', () => {
  it('reads as a conversation', async () => {
    const session = await world().tierline.session('chat', { goal: 'Fix the build' });
    await session.append([
      { role: 'user', name: 'Ann', content: 'Why does `make` fail?', pinned: true },
      { role: 'assistant', content: '**Try** this:\n```sh\nmake <clean\n```\nDone.' },
    ]);
    await session.checkpoint('asked');
    expect(await markdown(session)).toBe(`# chat

- Id: chat
- Goal: Fix the build
- Messages: 2
- Last changed: 2026-01-01 00:00:00 UTC

## Ann (user)

*#1 · 2026-01-01 00:00:00 UTC · pinned*

> Why does \`make\` fail?

## Assistant

*#2 · 2026-01-01 00:00:00 UTC*

> **Try** this:
>
> \`\`\`sh
> make <clean
> \`\`\`
> Done.

## Checkpoints

- 2026-01-01 00:00:00 UTC, at #2: asked

`);
  });

  it("keeps a speaker's text from becoming HTML, a link or the document's own structure", async () => {
    const session = await world().tierline.session('chat');
    await session.rename('<b>x</b>\n# y');
    await session.append([
      user('<script>1</script> ![x](http://a.test) \\<i> `<u>`\r## Assistant'),
      user('```\nnever closed\n``` <b>'),
      user('After \u001b[2J'),
    ]);
    const text = await markdown(session);
    expect(text).toContain('> After \\u001b');
    expect(text.match(/^#.*/gm)).toEqual(['# \\<b\\>x\\</b\\> \\# y', '## User', '## User', '## User']);
    expect(text).toContain(
      '> \\<script>1\\</script> !\\[x](http://a.test) \\\\\\<i> \\`\\<u>\\`\n> ## Assistant\n',
    );
    expect(text).toContain('> ````\n> never closed\n> ``` <b>\n> ````\n');
  });

  it("holds a project's files, memories and sessions, with tool rounds and summaries but no reasoning", async () => {
    const { tierline } = world();
    await fillSample(tierline);
    const text = await markdown(tierline.project('harbour'));
    expect(text.match(/^##? .*/gm)).toEqual([
      '# harbour',
      '## Files',
      '## Memories',
      '## Harbour desk',
      '## Harbour desk (fork)',
      '## Harbour desk (continued)',
    ]);
    for (const part of [
      'notes/berths.md',
      'cocoa',
      'Calls **tides**',
      '{"day":3}',
      'Result of **tides**',
      '### Summary',
    ])
      expect(text).toContain(part);
    expect(text).not.toMatch(/Look it up|walrus|marlinspike/);
  });
});
