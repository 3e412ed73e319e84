import { artifactsOf, artifactTools, createAgent, runBulk, savedToolsOf } from '@tierline/agent';
import { openaiChat } from '@tierline/providers/openai';
import { memoryWorkspace } from './artifacts/memory-workspace.ts';

// No Node APIs and no test runner, so that a browser and the script that writes the fixtures can use this too.

export const call = (name, input) => ({
  tool_calls: [
    { index: 0, id: name, type: 'function', function: { name, arguments: JSON.stringify(input) } },
  ],
});

export function modelOf(answer): any {
  return {
    id: 'gpt-4o',
    format: openaiChat,
    request: (_, messages) => ({ model: 'gpt-4o', messages }),
    async *stream({ messages }) {
      const delta = {
        role: 'assistant',
        ...answer(messages.filter(({ role }) => role === 'assistant').length),
      };
      yield { model: 'gpt-4o', choices: [{ index: 0, delta, finish_reason: 'stop' }] };
    },
    textOf: ({ choices }) => choices[0].delta.content ?? '',
  };
}

const STEPS = [
  { content: '1. Move the ferry.' },
  call('propose_patch', { name: 'move', edits: [{ path: 'berths.txt', oldText: 'seven', newText: 'nine' }] }),
  call('apply_artifact', { id: 'art_2' }),
  { content: 'Moved.' },
];

async function open(tierline, answerBatch) {
  const workspace = memoryWorkspace({ 'berths.txt': 'The ferry is at seven.\n' });
  const session = await tierline.session('mover', { project: 'works' });
  const agent = createAgent({
    tierline,
    model: modelOf((step) => STEPS[step]),
    tools: artifactTools({ workspace }),
  });
  const job = {
    tierline,
    session,
    id: 'boats',
    records: ['ferry', 'tug'],
    instruction: 'Count them.',
    log: false,
  };
  const { text } = await (await runBulk({ ...job, model: modelOf(answerBatch) })).done;
  return { workspace, session, agent, counted: text, project: tierline.project('works') };
}

/** A project, `works`, with a finished bulk job, artifacts, a saved tool, and a task that waits to apply a patch. */
export async function fillAgentSample(tierline) {
  const { agent, session, project } = await open(tierline, () => ({ content: 'Two boats.' }));
  await artifactsOf(project).save({ name: 'flag.bin', content: new Uint8Array([0, 255]) });
  await savedToolsOf(project).save({ name: 'greet', description: 'Says hello.', code: 'print("hello")' });
  const [plan] = (await (await agent.task(session, 'Move the ferry to nine.')).done).approvals;
  await (await agent.approve(session, plan!.id)).done;
}

export async function finishAgentSample(tierline) {
  const { agent, session, project, workspace, counted } = await open(tierline, () => ({
    content: 'Asked again.',
  }));
  const { status, steps } = await (
    await agent.approve(session, (await agent.getRun(session))!.approvals[0]!.id)
  ).done;
  return {
    run: [status, steps],
    counted,
    berths: new TextDecoder().decode((await workspace.read('berths.txt'))!.content),
    flag: [...(await artifactsOf(project).read('art_1'))],
    tool: (await savedToolsOf(project).get('greet')).code,
  };
}

export const FINISHED = {
  run: ['done', 4],
  counted: 'Two boats.',
  berths: 'The ferry is at nine.\n',
  flag: [0, 255],
  tool: 'print("hello")',
};
