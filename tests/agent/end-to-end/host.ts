import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Anthropic from '@anthropic-ai/sdk';
import {
  artifactTools,
  commandGate,
  createAgent,
  nodeWorkspace,
  pythonSandbox,
  pythonTools,
} from '@tierline/agent';
import { createTierline } from '@tierline/core';
import { anthropicModel } from '@tierline/providers/anthropic';
import { sqliteStore } from '@tierline/store-sqlite';

// A host that sees one task through and approves everything. It kills itself at each point that no earlier life reached.

const [folder = '', baseURL] = process.argv.slice(2);
const trail = join(folder, 'trail');

function pointOf(frame) {
  if (frame.type === 'tool' && frame.stage !== 'progress') return `${frame.name} ${frame.stage} ${frame.key}`;
  if (frame.type === 'artifact') return `artifact ${frame.artifact.status} ${frame.artifact.id}`;
  if (frame.type === 'approval') return `approval ${frame.approval.kind} ${frame.approval.id}`;
  return frame.type === 'text' ? `text ${JSON.stringify(frame.text)}` : undefined;
}

function onFrame(frame) {
  const point = pointOf(frame);
  if (point === undefined || readFileSync(trail, 'utf8').split('\n').includes(point)) return;
  appendFileSync(trail, `${point}\n`);
  process.kill(process.pid, 'SIGKILL');
}

const tierline = createTierline({ store: sqliteStore(join(folder, 'chat.db')) });
const session = await tierline.session('first', { project: 'shop' });
const sandbox = pythonSandbox();
const workspace = nodeWorkspace(join(folder, 'workspace'));
const gate = commandGate({ command: process.execPath, args: ['check.mjs'] });
const agent = createAgent({
  tierline,
  model: anthropicModel(new Anthropic({ baseURL, apiKey: 'test' }), 'claude-sonnet-4-5'),
  tools: [...pythonTools({ sandbox }), ...artifactTools({ workspace, gate })],
  onFrame,
});

for (let run = await agent.getRun(session); run?.status !== 'done'; ) {
  if (run?.error) throw new Error(run.error.message);
  const [approval] = run?.approvals ?? [];
  const next = !run
    ? agent.task(session, 'Put the total of sales.csv into the report.')
    : approval
      ? agent.approve(session, approval.id)
      : agent.resume(session);
  run = await (await next)!.done;
}
await Promise.all([sandbox.close(), tierline.close()]);
