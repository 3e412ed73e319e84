import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { artifactsOf, createAgent, pythonSandbox, pythonTools, savedToolsOf } from '@tierline/agent';
import { createTierline } from '@tierline/core';
import { openaiModel } from '@tierline/providers/openai';
import { sqliteStore } from '@tierline/store-sqlite';
import OpenAI from 'openai';
import { expect, it, onTestFinished } from 'vitest';
import { scratch } from '../../commands/processes.ts';
import { startMock } from '../../support/mock/server.ts';
import { collect } from '../../support/prompt.ts';
import { calls } from '../loop-rig.ts';

const HOST = fileURLToPath(new URL('host.ts', import.meta.url));
const SUM = `import csv
total = sum(int(row[args['column']]) for row in csv.DictReader(open('/project/sales.csv')))
print('total', total)
`;
const CHECK = `import { readFileSync } from 'node:fs';
if (readFileSync('report.txt', 'utf8') !== 'Total: 42\\n') {
  console.error('The total is wrong');
  process.exit(1);
}`;
const example = { column: 'amount' };

/** Takes the total and the ids from the tools' results, as a model would. */
function play({ body }: any) {
  const said = JSON.stringify(body.messages);
  const total = Number(/total (\d+)/.exec(said)?.[1]);
  const id = [...said.matchAll(/\\"id\\":\\"([^\\]+)/g)].at(-1)?.[1];
  const propose = (value) =>
    calls([
      'propose_patch',
      { name: 'total', edits: [{ path: 'report.txt', oldText: 'unknown', newText: String(value) }] },
    ]);
  const inputSchema = { type: 'object', properties: { column: { type: 'string' } }, required: ['column'] };
  const steps = [
    calls(['read_file', { path: 'report.txt' }]),
    { text: '1. Add up. 2. Save the tool. 3. Patch the report.' },
    calls(['run_python', { code: `${SUM}open('total.txt', 'w').write(str(total))`, args: example }]),
    calls([
      'save_tool',
      { name: 'sum_column', description: 'Adds up a column of the sales.', code: SUM, inputSchema, example },
    ]),
    propose(total + 1),
    calls(['apply_artifact', { id }]),
    propose(total),
    calls(['apply_artifact', { id }]),
    { text: 'The report has the total.' },
  ];
  return {
    thinking: 'What next?',
    ...steps[body.messages.filter(({ role }) => role === 'assistant').length],
  };
}

it('finishes a task once, though its process is killed at every step, and leaves a tool for the next session', async () => {
  const file = scratch();
  mkdirSync(file('workspace'));
  const [report, trail] = [file('workspace/report.txt', 'Total: unknown\n'), file('trail', '')];
  file('workspace/check.mjs', CHECK);
  const reuse = [
    calls(['find_saved_tools', { query: 'add up sales' }]),
    calls(['call_saved_tool', { name: 'sum_column', args: { column: 'units' } }]),
  ];
  const mock = await startMock({
    script: (call) => (call.vendor === 'anthropic' ? play(call) : reuse.shift()),
  });
  const tierline = createTierline({ store: sqliteStore(file('chat.db')) });
  const sandbox = pythonSandbox();
  onTestFinished(async () => void (await Promise.all([sandbox.close(), tierline.close(), mock.close()])));
  const project = tierline.project('shop');
  await project.addFiles([{ path: 'sales.csv', content: 'amount,units\n12,3\n30,4\n' }]);

  for (let signal = 'SIGKILL', code = 0; signal === 'SIGKILL'; ) {
    const host = spawn(process.execPath, ['--import', 'tsx', HOST, file(''), mock.url], { stdio: 'inherit' });
    onTestFinished(() => void host.kill('SIGKILL'));
    [code, signal] = await once(host, 'exit');
    expect(code ?? 0).toBe(0);
    expect(readFileSync(report, 'utf8')).toMatch(/^Total: (unknown|42)\n$/);
  }
  const kills = readFileSync(trail, 'utf8').trim().split('\n');
  expect(kills.filter((point) => / started /.test(point))).toHaveLength(7);
  expect(kills.flatMap((point) => /^approval (\w+)/.exec(point)?.[1] ?? [])).toEqual([
    'plan',
    'tool',
    'tool',
    'tool',
  ]);
  expect([readFileSync(report, 'utf8'), readdirSync(file('workspace'))]).toEqual([
    'Total: 42\n',
    ['check.mjs', 'report.txt'],
  ]);

  const items = await collect((await tierline.session('first')).items());
  expect(items.map(({ role }) => role[0]).join('')).toBe(`uatau${'at'.repeat(6)}a`);
  expect(items[12]!.text).toContain('The total is wrong');
  const { artifacts } = await artifactsOf(project).list();
  expect(artifacts).toMatchObject([
    { name: 'total', version: 2, status: 'applied', test: { ok: true } },
    { name: 'total', version: 1, status: 'proposed', test: { ok: false } },
    { name: 'total.txt', version: 1 },
  ]);
  for (const { provenance } of artifacts)
    expect(mock.calls.map(({ body }) => body)).toContainEqual(await tierline.replay(provenance!.packId));

  const model = openaiModel(new OpenAI({ baseURL: `${mock.url}/v1`, apiKey: 'test' }), 'gpt-4o');
  const second = await tierline.session('second', { project: 'shop' });
  await (
    await createAgent({ tierline, model, tools: pythonTools({ sandbox }) }).run(second, 'How many units?')
  ).done;
  const results = (await collect(second.items())).filter(({ role }) => role === 'tool');
  expect(results.map(({ text }) => text)).toEqual([
    expect.stringContaining('sum_column'),
    expect.stringContaining('total 7'),
  ]);
  expect(await savedToolsOf(project).list()).toMatchObject([
    { name: 'sum_column', version: 1, uses: 1, failures: 0 },
  ]);
  expect(mock.calls.flatMap(({ rejected }) => rejected ?? [])).toEqual([]);
}, 900_000);
