import { createClient } from '@tierline/client';
import { remoteSource } from '@tierline/react';
import { renderToString } from 'react-dom/server';
import { describe, expect, test } from 'vitest';
import { hasChromium } from '../browser/harness.ts';
import { eventually, toEnd } from '../server/agent-rig.ts';
import { type Part, treeOf } from './components-parts.ts';
import { button, counts, expectSound, shows, useStage } from './components-stage.ts';

const note = (content: string) => [{ role: 'user' as const, content }];

const WITHOUT_DATA = [
  'ContextProgressBar',
  'ContextTierChart',
  'ContextItemList',
  'ContextPanel',
  'CompactionDivider',
  'SessionPicker',
  'CheckpointBrowser',
  'RecoveryPrompt',
  'UpdatedElsewhere',
  'ConnectionNotice',
  'ToolProgress',
  'ApprovalPrompt',
].map((name): Part => [name]);

describe.skipIf(!hasChromium)('the session components', () => {
  const stage = useStage();

  test('the picker pages, searches, marks the current session and follows the arrow keys', async () => {
    const { tab, ann, chat, show } = await stage({ width: 240 });
    for (let index = 0; index < 22; index++) await ann.createSession({ id: `old-${index}` });
    const other = await ann.createSession({ id: 'long', name: `<b>${'Quarterly'.repeat(9)}</b>` });
    await other.append(note('Reconcile the zanzibar invoices against the ledger for March.'));
    await chat.append(note('Where is my order?'));
    await show([['SessionPicker']]);
    const rows = tab.locator('.tl-session');
    await counts(rows, 20);
    await shows(tab.locator('[aria-current]'), /^chat.*Where is my order/s);
    await expectSound(tab, 'sessions');
    await button(tab, 'Show more sessions').click();
    await counts(rows, 24);
    await tab.getByRole('searchbox').fill('zanzibar');
    await shows(rows, '<b>Quarterly');
    await tab.keyboard.press('ArrowDown');
    await tab.keyboard.press('Enter');
    expect(await tab.evaluate('heard')).toMatchObject([{ id: 'long' }]);
    await tab.getByRole('searchbox').fill('quokka');
    await shows(tab.locator('.tl-empty'), 'No session matches.');
    await tab.getByRole('searchbox').fill('');
    await show([['SessionPicker', { project: 'team' }]], null);
    await shows(rows, /^chat/);
    await counts(tab.locator('[aria-current]'), 0);
  });

  test('a checkpoint is created, kept, restored, the restore undone, and deleted', async () => {
    const { tab, ann, chat, show, refuse } = await stage({ width: 340 });
    await chat.append(note('The first draft of the letter.'));
    await show([['CheckpointBrowser']]);
    await shows(tab.locator('.tl-empty'), 'No checkpoints yet.');
    const label = tab.getByLabel('Checkpoint label');
    const allow = await refuse(/checkpoints$/);
    await label.fill('<i>First</i>');
    await label.press('Enter');
    await tab.getByRole('alert').waitFor();
    await allow();
    await label.press('Enter');
    const entry = tab.locator('.tl-checkpoint', { hasText: '<i>First</i>' });
    await button(entry, 'Keep').click();
    await shows(entry, 'Kept');
    expect(await chat.checkpoints()).toMatchObject([{ label: '<i>First</i>', keep: true }]);

    await chat.append(note('A worse draft.'));
    await button(entry, 'Restore').click();
    await shows(tab.locator('.tl-outcome'), 'Restored');
    expect((await chat.info()).items).toBe(1);
    await counts(tab.locator('.tl-checkpoint'), 2);
    await expectSound(tab, 'checkpoints');
    await tab.keyboard.press('Tab');
    await tab.keyboard.press('Enter');
    await shows(tab.locator('.tl-outcome'), 'undone');
    expect((await chat.info()).items).toBe(2);

    await button(entry, 'Delete').click();
    await tab.keyboard.press('Escape');
    await button(entry, 'Delete').click();
    expect((await chat.checkpoints())[0]!.label).toBe('<i>First</i>');
    await button(entry, 'Delete for good?').click();
    await counts(entry, 0);
    await shows(tab.locator('.tl-outcome'), 'Deleted');

    await ann.createSession({ id: 'other' });
    await show([['CheckpointBrowser']], 'other');
    await shows(tab.locator('.tl-empty'), 'No checkpoints yet.');
    expect(await tab.locator('.tl-outcome').innerText()).toBe('');
  });

  test("the notices tell of a lost connection, another writer's change and a deletion", async () => {
    const { tab, chat, show, refuse } = await stage({ width: 420 });
    const allow = await refuse(/events/);
    await show([['ConnectionNotice'], ['UpdatedElsewhere'], ['ContextTierChart']]);
    const connection = tab.locator('.tl-connection');
    await shows(connection, /Connection lost.*Try now/s);
    await expectSound(tab, 'lost');
    await allow();
    await counts(connection, 0);
    await chat.append(note('From another tab.'));
    await shows(tab.locator('.tl-elsewhere'), 'Updated elsewhere: messages');
    await expectSound(tab, 'elsewhere');
    await button(tab, 'Dismiss').click();
    await counts(tab.locator('.tl-elsewhere'), 0);
    await chat.delete();
    await shows(connection, 'has been deleted');
    await expectSound(tab, 'deleted');
  });

  test('without a session, each is empty and none is left loading', async () => {
    const { tab, show } = await stage();
    await show(WITHOUT_DATA, null);
    await tab.locator('.tl-session').waitFor();
    await counts(tab.locator('.tl-loading, [role=alert], .tl-notice, .tl-card'), 0);
    await counts(tab.getByText(/^No session/), 5);
    await expectSound(tab, 'no-session');
  });

  test('those that are given their data need no provider', async () => {
    const { tab, chat, call } = await stage();
    await chat.append(note('Hello.'));
    const status = await chat.status();
    const tool = { key: '1', name: 'deploy', stage: 'failed', message: 'No such host', progress: 1 };
    await call('show', [
      ['ContextProgressBar', { status }],
      ['ContextTierChart', { tiers: status.tiers }],
      ['ToolProgress', { tool }],
    ]);
    await shows(tab.locator('main'), /0%.*Hot\s+1.*deploy\s+Failed\s+No such host/s);
  });

  test("a server's HTML hydrates in another time zone and locale", async () => {
    const { tab, chat, url, call, connect } = await stage();
    await chat.runs.start('Hello.', toEnd);
    const compaction = {
      ...{ id: 's1', trigger: 'manual', method: 'rules', summary: 'Short.', ledger: '', throughSeq: 1 },
      ...{
        createdAt: new Date('2025-03-01T23:30:00Z'),
        tokensBefore: 12_345,
        tokensAfter: 1234,
        durationMs: 1500,
      },
    };
    const parts: Part[] = [...WITHOUT_DATA, ['CompactionDivider', { compaction }]];
    const html = renderToString(
      treeOf(parts, { source: remoteSource(createClient({ url })), sessionId: 'chat' }),
    );
    expect(html).toContain('2025-03-01 23:30 UTC');
    const devtools = await tab.context().newCDPSession(tab);
    await devtools.send('Emulation.setTimezoneOverride', { timezoneId: 'Asia/Tokyo' });
    await devtools.send('Emulation.setLocaleOverride', { locale: 'de-DE' });
    await connect();
    await call('hydrate', html, parts, 'chat');
    await shows(tab.locator('.tl-panel'), 'Hello.');
    await eventually(async () =>
      expect(await tab.locator('.tl-compaction time').textContent()).toMatch(/^2\. März.*8:30/),
    );
  });
});
