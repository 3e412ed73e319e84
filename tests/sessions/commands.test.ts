import { describe, expect, it } from 'vitest';
import { ScriptedSummarizer } from '../support/summarizers.ts';
import { textsOf, turns, user, world } from './world.ts';

describe('slash commands', () => {
  it('/compact gives the figures, then the cooldown, which --force overrides', async () => {
    const summarizer = new ScriptedSummarizer();
    const { tierline, clock } = world('memory', { summarizer });
    const session = await tierline.session('chat');
    expect(await session.command('/compact')).toMatchObject({
      ok: false,
      message: 'There is nothing to compact.',
    });
    await session.append(turns(100));
    const done: any = await session.command('/compact');
    const { tokensBefore, tokensAfter } = done.result.compaction;
    expect(done).toMatchObject({ command: 'compact', ok: true });
    expect(done.message).toContain(
      `from ${tokensBefore.toLocaleString('en-US')} to ${tokensAfter.toLocaleString('en-US')} tokens`,
    );

    await session.append(turns(100));
    clock.now += 12_000;
    expect(await session.command('/compact')).toMatchObject({
      ok: false,
      message: expect.stringContaining('in 18 s, or use /compact --force'),
    });
    expect(await session.command('  /Compact --fast\t\u2014force\n')).toMatchObject({ ok: true });
    expect(summarizer.requests.map(({ fast }) => fast)).toEqual([false, true]);
  });

  it.each([
    ['/save-progress', undefined, 'Saved a checkpoint at 1 message.'],
    [
      '/save-progress  before the\nrefactor ',
      'before the refactor',
      'Saved "before the refactor" at 1 message.',
    ],
    ['/save-progress "--force"', '--force', 'Saved "--force" at 1 message.'],
  ])('%j makes a checkpoint, and logs nothing', async (input, label, message) => {
    const session = await world().tierline.session('chat');
    await session.append(user('Hello'));
    const result = await session.command(input);
    const [checkpoint] = await session.checkpoints();
    expect(result).toEqual({ command: 'save-progress', ok: true, message, checkpoint });
    expect([checkpoint.label, await textsOf(session)]).toEqual([label, ['Hello']]);
  });

  it("answers a user's mistake with a message, and leaves other input to the host", async () => {
    const session = await world().tierline.session('chat');
    await session.append(turns(100));
    expect(await session.command('/compact --hard')).toMatchObject({
      ok: false,
      message: expect.stringMatching(/"--hard".*\[--force\]/),
    });
    expect(await session.command(`/save-progress ${'x'.repeat(201)}`)).toMatchObject({
      ok: false,
      message: expect.stringContaining('200'),
    });
    for (const input of [
      '',
      'hello',
      '/help',
      '/compactor',
      '/compact/x.ts',
      'please /compact',
      '//compact',
    ]) {
      expect(await session.command(input)).toBeUndefined();
    }
    expect([await session.compactions(), await session.checkpoints()]).toEqual([[], []]);
    await expect(session.command(undefined as any)).rejects.toMatchObject({ code: 'invalid_option' });
  });
});
