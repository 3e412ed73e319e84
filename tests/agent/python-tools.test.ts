import { artifactsOf, createAgent, pythonTools, savedToolsOf, type ToolContext } from '@tierline/agent';
import { createTierline } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { describe, expect, it, vi } from 'vitest';
import { failure } from '../api/chat.ts';
import { GPT } from '../router/rig.ts';
import { collect } from '../support/prompt.ts';
import { agentRig, calls, ofType } from './loop-rig.ts';
import { sharedSandbox } from './python-rig.ts';

const sandbox = sharedSandbox();
const tools = pythonTools({ sandbox });
const SALES = { path: 'sales.csv', content: 'region,amount\nnorth,3\nsouth,4\nnorth,5\n' };

const TOTAL = {
  name: 'column_total',
  description: 'Adds up the revenue in a spreadsheet.',
  code: `import csv
rows = csv.DictReader(open("/project/" + args["file"]))
print(sum(int(row[args["column"]]) for row in rows))`,
  inputSchema: {
    type: 'object',
    properties: { file: { type: 'string' }, column: { type: 'string', default: 'amount' } },
    required: ['file'],
  },
  example: { file: 'sales.csv' },
};

async function shopRig(script) {
  const context = await agentRig(script, { tools, session: { project: 'shop' } });
  const project = context.tierline.project('shop');
  await project.addFiles([SALES]);
  return { ...context, project };
}

/** Calls the tools as the loop would, so that a test can choose the key. */
async function direct(
  options: object = { project: 'shop' },
  tierline = createTierline({ store: memoryStore() }),
) {
  const session = await tierline.session('chat', options);
  const project = tierline.project('shop', { owner: session.owner });
  await project.addFiles([SALES]);
  const provenance = { sessionId: 'chat', agent: '', runId: '1', packId: 'p', itemId: 'i', model: 'm' };
  const call = async (name: string, input: object, key: string = crypto.randomUUID()) => {
    const { signal } = new AbortController();
    const context: ToolContext = { tierline, session, signal, key, provenance, progress() {}, announce() {} };
    return tools.find((tool) => tool.name === name)!.run(input, context);
  };
  return { tierline, project, call, saved: savedToolsOf(project) };
}

describe('in the loop', () => {
  it('sends a Python error back, and keeps the files of a good run as artifacts', async () => {
    const { agent, session, project, tierline, results } = await shopRig([
      calls(['run_python', { code: 'open("half.txt", "w"); print("so far"); nope' }]),
      calls([
        'run_python',
        { code: 'print(len(open("/project/sales.csv").readlines()), file=open("n.txt", "w"))' },
      ]),
    ]);
    const frames = await collect(await agent.run(session, 'Count the lines'));
    expect(frames.at(-1)).toMatchObject({ run: { status: 'done' } });
    const [failed, worked] = await results();
    expect(failed).toMatchObject({ isError: true, content: expect.stringMatching(/so far.*NameError/s) });
    expect(worked.content).toContain('Saved n.txt, version 1');
    const [{ artifact }, ...others] = ofType(frames, 'artifact');
    expect(others).toEqual([]);
    expect(await artifactsOf(project).read(artifact.id)).toEqual(new TextEncoder().encode('4\n'));
    expect(JSON.stringify(await tierline.replay(artifact.provenance.packId))).toContain('NameError');
  });

  it('lets a plan look at the data, and keeps nothing from that', async () => {
    const code = 'print(open("/project/sales.csv").readline()); open("x", "w").close()';
    const { agent, session, project, results } = await shopRig([
      calls(['explore_with_python', { code }], ['run_python', { code }]),
    ]);
    await (await agent.task(session, 'Analyse')).done;
    expect(await results()).toMatchObject([
      { content: expect.stringMatching(/^region,amount\n.*not kept/) },
      { isError: true },
    ]);
    expect((await artifactsOf(project).list()).artifacts).toEqual([]);
  });

  it('saves a tool once approved, which a later session with another model finds and calls', async () => {
    const { agent, session, project, tierline, model, plays, mock } = await shopRig([
      calls(['save_tool', TOTAL]),
    ]);
    const saved = savedToolsOf(project);
    const { approvals } = await (await agent.run(session, 'Keep that')).done;
    expect(await saved.list()).toEqual([]);
    await (await agent.approve(session, approvals[0]!.id)).done;

    const script = [
      calls(['find_saved_tools', { query: 'adding revenues' }]),
      calls(['tierline_search', { query: 'spreadsheet' }]),
      calls(['call_saved_tool', { name: 'column_total', args: { file: 'sales.csv' } }]),
    ];
    plays[GPT] = () => script.shift() ?? { text: 'Twelve' };
    const later = await tierline.session('later', { project: 'shop' });
    const second = createAgent({ tierline, model: model(GPT), tools });
    await (await second.run(later, 'What is the revenue in the spreadsheet?')).done;
    const results = (await collect(later.items())).flatMap(({ message }: any) => message.results ?? []);
    expect(JSON.parse(results[0].content)).toMatchObject([
      { name: 'column_total', inputSchema: TOTAL.inputSchema },
    ]);
    expect(results[1].content).toContain('Saved tool column_total');
    expect(results[2].content).toBe('12');
    const recalled = mock.calls.find((call) => call.model === GPT)!.body;
    expect(JSON.stringify(recalled)).toContain('Run column_total with call_saved_tool');
    expect(await saved.list()).toMatchObject([
      { version: 1, uses: 1, failures: 0, provenance: { sessionId: 'chat' } },
    ]);
  });
});

describe('saved tools', () => {
  it('repeat nothing when a call is tried again', async () => {
    const { call, saved, project } = await direct();
    const tool = {
      name: 'stamp',
      description: 'Stamps.',
      code: 'import uuid; open(f"{uuid.uuid4()}.txt", "w").close()',
    };
    await Promise.all([call('save_tool', tool, 'a'), call('save_tool', tool, 'a')]);
    // As after a kill between the journal and the page.
    await project.removeFiles('.tierline/tools/stamp.md');
    await call('save_tool', tool, 'a');
    expect(await project.readFile('.tierline/tools/stamp.md')).toContain('Stamps.');
    expect(await call('call_saved_tool', { name: 'stamp' }, 'b')).toBe(
      await call('call_saved_tool', { name: 'stamp' }, 'b'),
    );
    expect(await saved.versions('stamp')).toMatchObject([{ version: 1, uses: 1 }]);
    expect((await artifactsOf(project).list()).artifacts).toHaveLength(1);
  });

  it('count uses and failures from two engines at once', async () => {
    const store = memoryStore();
    const engines = [
      await direct(undefined, createTierline({ store })),
      await direct(undefined, createTierline({ store })),
    ];
    await engines[0]!.saved.save(TOTAL);
    // All the runs end together, so that the counts collide.
    const real = sandbox.run;
    const runs: Promise<unknown>[] = [];
    const spy = vi.spyOn(sandbox, 'run').mockImplementation(async (...given) => {
      const run = real(...given);
      runs.push(run);
      await vi.waitUntil(() => runs.length === 12, { timeout: 60_000 });
      return Promise.all(runs).then(() => run);
    });
    await Promise.allSettled(
      Array.from({ length: 12 }, (_, n) =>
        engines[n % 2]!.call('call_saved_tool', {
          name: TOTAL.name,
          args: { file: n % 3 ? 'sales.csv' : 'none' },
        }),
      ),
    );
    spy.mockRestore();
    expect(await engines[1]!.saved.get(TOTAL.name)).toMatchObject({ uses: 12, failures: 4 });
  });

  it('pass arguments as data, after checking them', async () => {
    const { call, saved } = await direct();
    const inputSchema = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };
    await saved.save({ name: 'echo', description: 'Echoes.', code: 'print(args["text"])', inputSchema });
    const text = '"""\'); print("run") # \\n {args}';
    expect(await call('call_saved_tool', { name: 'echo', args: { text } })).toBe(text);
    await expect(call('call_saved_tool', { name: 'echo', args: { text: 1 } })).rejects.toThrow(
      /args.text is invalid/,
    );
    await expect(call('call_saved_tool', { name: 'other' })).rejects.toMatchObject({ code: 'not_found' });
    expect(await saved.get('echo')).toMatchObject({ uses: 1, failures: 0 });
  });

  const withField = (field: object) => ({ inputSchema: { type: 'object', properties: { file: field } } });
  it.each([
    [{ code: 'def (' }, /not saved.*SyntaxError/s],
    [{ example: { file: 'none.csv' } }, /not saved.*FileNotFoundError/s],
    [{ example: {} }, /example.file is invalid/],
    [{ name: '../up' }, /tool.name is invalid/],
    [{ inputSchema: { type: 'string' } }, /inputSchema.type is invalid/],
    [{ inputSchema: { type: 'object', required: ['file'] } }, /must be in properties/],
    [withField({ type: 'string', pattern: '(a+)+$' }), /properties.file.pattern is unknown/],
    [withField({ $ref: '#' }), /\$ref is unknown/],
    [withField({ minimum: 1 }), /needs a type/],
    [withField({ type: ['string', 'null'], anyOf: [{}] }), /beside anyOf/],
  ])('are not kept with %j', async (change, message) => {
    const { call, saved, project } = await direct();
    await expect(call('save_tool', { ...TOTAL, ...change })).rejects.toThrow(message);
    expect(await saved.list()).toEqual([]);
    expect(await project.files()).toHaveLength(1);
  });

  it('have versions, whose numbers a removal does not free', async () => {
    const { call, saved, project } = await direct();
    const save = (name: string, n: number) =>
      saved.save({ name, description: `Prints ${n}.`, code: `print(${n})` });
    const made = await Promise.all([save('b', 1), save('b', 2), save('b', 3), save('a', 4)]);
    expect(await saved.list()).toMatchObject([{ name: 'a' }, { name: 'b', version: 3 }]);
    expect(await project.readFile('.tierline/tools/b.md')).toContain('version 3');
    expect(await call('call_saved_tool', { name: 'b', version: made[1]!.version })).toBe('2');
    expect([await saved.remove('b'), await saved.remove('b')]).toEqual([true, false]);
    await expect(saved.get('b', 1)).rejects.toMatchObject(
      failure('not_found', /version 1 of a saved tool "b"/),
    );
    expect((await project.search('prints')).map(({ item }) => item.path)).toEqual(['.tierline/tools/a.md']);
    await save('b', 5);
    expect(await saved.versions('b')).toMatchObject([{ version: 4, uses: 0 }]);
    expect(await saved.list()).toHaveLength(2);
  });

  it('are found among many files that match better', async () => {
    const { saved, project } = await direct();
    await saved.save(TOTAL);
    await saved.save({ name: 'greet', description: 'Says hello.', code: 'print("hello")' });
    await project.addFiles(
      Array.from({ length: 150 }, (_, n) => ({ path: `revenue/${n}.md`, content: `Revenue ${n}, revenue.` })),
    );
    expect(await saved.find('revenue')).toMatchObject([{ name: TOTAL.name }]);
    expect(await saved.find('')).toHaveLength(2);
    expect(await saved.find('zebra')).toEqual([]);
  });
});

it('keeps a good file when the name of another is refused', async () => {
  const { call } = await direct();
  const code = 'open(".git", "w").close(); open("a.txt", "w").close()';
  expect(await call('run_python', { code })).toMatch(/".git" was not kept.*Saved a.txt/s);
});

it("shows another owner's project of the same name nothing", async () => {
  const ann = await direct();
  await ann.saved.save(TOTAL);
  await ann.call('run_python', { code: 'import string; string.mark = 1' });
  const bob = await direct({ project: 'shop', owner: 'bob' }, ann.tierline);
  const code = 'import os, string; print(hasattr(string, "mark"), os.listdir("/project"))';
  expect(await bob.call('run_python', { code })).toBe("False ['sales.csv']");
  expect(await bob.call('find_saved_tools', { query: '' })).toBe('No saved tool matches.');
});

it('runs in a session with no project, and says that the files were not kept', async () => {
  const { call } = await direct({});
  expect(await call('run_python', { code: 'print(1); open("a.txt", "w").close()' })).toMatch(
    /^1\n.*not kept.*no project: a.txt/,
  );
  await expect(call('save_tool', TOTAL)).rejects.toThrow(/belong to a project/);
});

describe('in a journal that an import has forged', () => {
  const TOOL = { name: 'a', description: 'Prints.', code: 'print(1)' };

  /** Each of these would otherwise never end, so the journal gives up on a reader that keeps coming back. */
  async function forged(entries: Record<string, unknown>) {
    const { project, saved } = await direct();
    await project.journal.write(Object.entries(entries).map(([key, value]) => ({ key, value })));
    let reads = 0;
    const { getAll } = project.journal;
    vi.spyOn(project.journal, 'getAll').mockImplementation((keys) =>
      ++reads > 100 ? Promise.reject(new Error('It goes round in circles.')) : getAll(keys),
    );
    const { get } = project.journal;
    vi.spyOn(project.journal, 'get').mockImplementation((key) =>
      project.journal.getAll([]).then(() => get(key)),
    );
    return saved;
  }

  it('a version too large to count on from is no version', async () => {
    const saved = await forged({ 'tools/head/a': { first: 1e300, last: 1e300 } });
    expect(await saved.versions('a')).toEqual([]);
    expect(await saved.save(TOOL)).toMatchObject({ version: 1 });
  });

  it('an unsound record is no tool', async () => {
    const saved = await forged({
      'tools/count': 3,
      'tools/name/1': 'a',
      'tools/name/2': { toString: 1 },
      'tools/name/3': 'a',
      'tools/head/a': { first: 1, last: 300 },
      'tools/version/a/300': { ...TOOL, inputSchema: {}, version: {} },
    });
    expect(await saved.remove('a')).toBe(false);
    expect(await saved.list()).toEqual([]);
    await saved.save(TOOL);
    expect(await saved.list()).toMatchObject([{ name: 'a', version: 301 }]);
  });

  it('an empty note of an earlier save does not stop the save', async () => {
    const saved = await forged({ 'tools/saved/k': null });
    expect(await saved.save({ ...TOOL, key: 'k' })).toMatchObject({ version: 1 });
  });
});
