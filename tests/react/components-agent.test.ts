import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineTool } from '@tierline/agent';
import { workspaceFolder } from '@tierline/server';
import { sqliteStore } from '@tierline/store-sqlite';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { hasChromium } from '../browser/harness.ts';
import { calling, eventually, newFolder, reaching, stalling, toEnd } from '../server/agent-rig.ts';
import { collect } from '../support/prompt.ts';
import { button, counts, expectSound, shows, useStage } from './components-stage.ts';

const CHECK = `const total = require('fs').readFileSync('total.txt', 'utf8');
  console.log('<b>total</b> is', total); process.exit(total === '42\\n' ? 0 : 1)`;

describe.skipIf(!hasChromium)("the agent's components", () => {
  const stage = useStage();

  test('a plan is rejected with a reason, and the next is edited and approved', async () => {
    const { tab, chat, show, plays, mock, refuse } = await stage();
    plays.push({ text: '1. Delete <b>everything</b>.\n2. Start again.' }, { text: '1. Fix the total.' });
    await show([['ApprovalPrompt']]);
    await chat.runs.task('Fix the total.', toEnd);
    const prompt = tab.getByRole('region', { name: 'Approve this plan?' });
    await shows(prompt, 'Delete <b>everything</b>');
    await expectSound(tab, 'plan');
    await tab.getByLabel('Reason').fill('Too drastic.');
    await button(tab, 'Reject').click();
    await shows(prompt, '1. Fix the total.');
    expect(JSON.stringify(mock.calls[1]!.body)).toContain('Too drastic.');

    await button(tab, 'Edit plan').click();
    await tab.keyboard.type('Back up first. ');
    const allow = await refuse(/approv/);
    await button(tab, 'Approve').click();
    await prompt.getByRole('alert').waitFor();
    await expectSound(tab, 'plan-edit');
    await allow();
    await button(tab, 'Approve').click();
    await reaching(chat, 'done');
    await counts(prompt, 0);
    expect(JSON.stringify(mock.calls[2]!.body)).toContain('Back up first.');
  });

  test('a call shows its exact arguments, runs once approved, and shows its progress', async () => {
    const ran: string[] = [];
    let finish = () => {};
    const deploy = defineTool({
      name: 'deploy',
      description: 'Deploys.',
      input: z.object({ target: z.string() }),
      needsApproval: true,
      async run({ target }, { progress }) {
        ran.push(target);
        progress('Uploading <files>', 0.4);
        await new Promise<void>((resolve) => {
          finish = resolve;
        });
      },
    });
    const { tab, chat, show, plays } = await stage({ width: 360, agent: { tools: [deploy] } });
    const inputs = [{ target: 'staging' }, { target: 'prod\u202Egnigats' }];
    plays.push({ calls: inputs.map((input) => ({ name: 'deploy', input })) });
    await show([['ToolProgress'], ['ApprovalPrompt']]);
    await chat.runs.start('Ship it.', toEnd);
    const prompts = tab.locator('.tl-approval');
    await counts(prompts, 2);
    const shown = await tab.getByRole('group', { name: 'Arguments' }).allTextContents();
    expect(shown.map((text) => JSON.parse(text))).toEqual(inputs);
    expect(shown[1]).toContain('\\u202e');
    await expectSound(tab, 'calls');
    await button(prompts.last(), 'Reject').click();
    await counts(prompts, 1);
    await button(prompts, 'Approve').click();
    try {
      await shows(tab.locator('.tl-tool[data-stage=progress]'), /deploy\s+Running\s+Uploading <files>/);
      expect(await tab.getByRole('progressbar').getAttribute('value')).toBe('0.4');
      await expectSound(tab, 'tool');
    } finally {
      finish();
    }
    await reaching(chat, 'done');
    expect(ran).toEqual(['staging']);
  });

  test('a call that was cut short is repeated only when the user says so', async () => {
    let calls = 0;
    const mail = defineTool({
      name: 'mail',
      description: 'Sends a letter.',
      input: z.object({ to: z.string() }),
      run: (_, { signal }) =>
        ++calls > 1 ? 'Sent' : once(signal, 'abort').then(() => signal.throwIfAborted()),
    });
    const { tab, chat, show, plays } = await stage({ agent: { tools: [mail] } });
    plays.push(calling('mail', { to: 'Bob' }), calling('mail', { to: 'Bob' }));
    await chat.runs.start('Write to Bob.');
    await eventually(() => expect(calls).toBe(1));
    await chat.runs.cancel();
    const { approvals } = await chat.runs.start('Go on.', toEnd);
    await show([['ApprovalPrompt', { approval: approvals[0] }]]);
    await shows(tab.locator('[data-kind=retry]'), /mail.*may or may not have taken effect.*"to": "Bob"/s);
    await expectSound(tab, 'retry');
    await button(tab, 'Run again').click();
    await reaching(chat, 'done');
    expect(calls).toBe(2);
  });

  test.each([
    ['Resume', 'done', /Tell me\..*Done\./],
    ['Restore last checkpoint', 'cancelled', /^Hello\.$/],
  ])('after an interruption, %s works', async (choice, status, history) => {
    const file = join(newFolder(), 'chat.db');
    const settings = { store: sqliteStore(file), agent: { resumeRuns: false } };
    const { tab, chat, chatAs, node, show, plays, mock } = await stage(settings);
    await chat.append([{ role: 'user', content: 'Hello.' }]);
    await chat.checkpoint('Greeted');
    const dying = node({ store: sqliteStore(file) });
    plays.push(stalling);
    await chatAs('ann', dying).runs.start('Tell me.');
    await eventually(() => expect(mock.calls).toHaveLength(1));
    await dying.server.close();
    await show([['RecoveryPrompt']]);
    const prompt = tab.getByRole('region', { name: 'Recovery' });
    await shows(prompt, /was interrupted.*Last checkpoint: Greeted/s);
    await expectSound(tab, 'recovery');
    await button(tab, choice).click();
    await counts(prompt, 0);
    await reaching(chat, status);
    await eventually(async () =>
      expect((await collect(chat.items())).map(({ text }) => text).join(' ')).toMatch(history),
    );
  });

  test('an artifact is held back by its gate and rejected, and another tested, applied and undone', async () => {
    const workspaces = newFolder();
    const folder = workspaceFolder(workspaces, { owner: 'ann', project: 'team' });
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'total.txt'), '-- 41\n');
    const total = () => readFileSync(join(folder, 'total.txt'), 'utf8');
    const gate = { command: process.execPath, args: ['-e', CHECK] };
    const { tab, ann, chat, show, plays } = await stage({ agent: { workspaces, gate } });
    for (const content of ['43\n', '42\n'])
      plays.push(calling('propose_patch', { name: 'fix', edits: [{ path: 'total.txt', content }] }));
    await chat.runs.start('Fix the total.', toEnd);
    const artifacts: any[] = await collect(ann.project('team').artifacts.list());
    await show(artifacts.map((artifact) => ['ArtifactDiff', { artifact }]));
    const [wrong, right] = [1, 2].map((version) =>
      tab.getByRole('article', { name: `fix, version ${version}` }),
    );

    await shows(wrong!.locator('del'), '--- 41');
    await shows(wrong!.locator('ins'), '+43');
    await button(wrong!, 'Apply').click();
    await wrong!.getByRole('alert').waitFor();
    await shows(wrong!.locator('.tl-verdict'), /Test failed.*exit code 1.*<b>total<\/b> is 43/s);
    expect(total()).toBe('-- 41\n');
    await button(right!, 'Test').click();
    await shows(right!, 'Test passed');
    await expectSound(tab, 'artifacts');
    await button(wrong!, 'Reject').click();
    await button(wrong!, 'Reject for good?').click();
    await shows(wrong!, 'Rejected');
    await counts(button(wrong!, 'Apply'), 0);

    await button(right!, 'Apply').click();
    await shows(right!, 'Applied');
    expect(total()).toBe('42\n');
    await tab.keyboard.press('Enter');
    await shows(right!, 'Undone');
    expect(total()).toBe('-- 41\n');
    await button(right!, 'See what the model saw').click();
    expect(await tab.evaluate('heard')).toEqual([artifacts[0].provenance]);
  });
});
