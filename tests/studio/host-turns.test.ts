import { anthropicMessages } from '@tierline/providers/anthropic';
import { describe, expect, it } from 'vitest';
import { useStudio } from './rig.ts';

const TURNS = 450;

describe('turns', () => {
  const studio = useStudio({ keys: [], sample: true });
  const turnsOf = async (id: string, query = '') =>
    (await studio.call(`/studio/sessions/${encodeURIComponent(id)}/turns${query}`)).json();

  it('has the sample from the first start, with simulated figures that nobody is charged for', async () => {
    const { turns, total } = await turnsOf('tierline-sample', '?limit=1000');
    expect(turns.map(({ number }: any) => number)).toEqual(Array.from({ length: total }, (_, at) => at + 1));
    for (const { simulated, cost, usage, buckets, tokens, budget } of turns) {
      expect({ simulated, usage, budget }).toEqual({ simulated: true, usage: undefined, budget: 32_000 });
      expect(cost).toBeGreaterThan(0);
      expect(Object.values<number>(buckets).reduce((sum, part) => sum + part)).toBe(tokens);
    }
    expect(turns[0].cachedShare).toBe(0);
    expect(turns.filter(({ cachedShare }: any) => cachedShare > 0.8).length).toBeGreaterThan(total / 2);
    const compactions = await (await studio.host().session('tierline-sample')).compactions();
    expect(compactions.length).toBeGreaterThan(0);
    expect(turns.flatMap(({ compaction }: any) => compaction?.id ?? [])).toEqual(
      compactions.map(({ id }) => id),
    );
    expect((await studio.call('/v1/costs')).json()).toMatchObject({ calls: 0, cost: 0 });
  });

  it('plays the sample once, however often it is asked for', async () => {
    await studio.client.session('tierline-sample').delete();
    const [first, second] = await Promise.all([1, 2].map(() => studio.call('/studio/sample', {})));
    const { total } = await turnsOf('tierline-sample');
    expect(first!.json()).toEqual({ sessionId: 'tierline-sample', turns: total, warnings: [] });
    expect(second!.json()).toEqual(first!.json());
  });

  it('gives each turn its own charge on every page, among other charges and unanswered requests', async () => {
    const session = await studio.host().session('a/b ü', { agent: 'coder', budget: 2000 });
    const model = 'claude-haiku-4-5';
    const isAnswered = (turn: number) => turn % 7 !== 0 && (turn < 200 || turn > 330);
    const other = { inputTokens: 1, outputTokens: 1, cacheReadTokens: 0, cacheWriteTokens: 0 };
    for (let turn = 1; turn <= TURNS; turn++) {
      const messages = [{ role: 'user' as const, content: `Question ${turn}` }];
      const request = { model, max_tokens: 100, messages };
      const { pack } = await session.prepare(anthropicMessages, request, { history: 'new', recall: false });
      const read = Math.floor(pack.tokens / 2);
      const usage = { input_tokens: read, cache_read_input_tokens: read, output_tokens: turn };
      const reply = { role: 'assistant', model, content: [{ type: 'text', text: `Answer ${turn}` }], usage };
      if (isAnswered(turn)) await session.record(anthropicMessages, reply as never, { pack });
      for (let more = turn === 20 ? 600 : 0; more > 0; more--) await session.charge({ model, usage: other });
    }

    const turns: any[] = [];
    for (let before = TURNS + 1; before > 1; before = turns[0].number) {
      const page = await turnsOf('a/b ü', `?agent=coder&limit=90&before=${before}`);
      expect(page.total).toBe(TURNS);
      turns.unshift(...page.turns);
    }
    expect(turns.map(({ usage }) => usage?.outputTokens)).toEqual(
      Array.from({ length: TURNS }, (_, at) => (isAnswered(at + 1) ? at + 1 : undefined)),
    );
    expect(turns[0]).toMatchObject({ model, cachedShare: 0.5, cost: expect.any(Number) });
    expect(turns.filter(({ compaction }) => compaction)).toHaveLength((await session.compactions()).length);
    expect((await turnsOf('a/b ü', '?agent=coder')).turns).toEqual(turns.slice(-200));
    expect(await turnsOf('a/b ü', '?agent=coder&before=1')).toEqual({ turns: [], total: TURNS });
  });

  it('does not take the turns of a deleted session for those of its earlier export', async () => {
    const host = studio.host();
    const ask = async (content: string) => {
      const request = {
        model: 'claude-haiku-4-5',
        max_tokens: 9,
        messages: [{ role: 'user' as const, content }],
      };
      return (await (await host.session('twice')).prepare(anthropicMessages, request, { history: 'new' }))
        .pack.tokens;
    };
    const first = await ask('Hi.');
    const { text } = await studio.call('/v1/sessions/twice/export');
    for (const content of ['Short.', 'Much longer. '.repeat(9)]) {
      const second = await ask(content);
      expect((await turnsOf('twice')).turns.map(({ tokens }: any) => tokens)).toEqual([first, second]);
      await (await host.session('twice')).delete();
      await host.import(text);
    }
  });

  it.each([
    ['/studio/sessions/none/turns', 404, 'not_found'],
    ['/studio/sessions/%E0/turns', 400, 'invalid_request'],
    ['/studio/sessions/%00/turns', 400, 'invalid_option'],
    ['/studio/sessions/tierline-sample/turns?limit=1001', 400, 'invalid_request'],
    ['/studio/sessions/tierline-sample/turns?before=-1', 400, 'invalid_request'],
    ['/studio/sample', 405, 'method_not_allowed'],
    ['/studio/nothing', 404, 'not_found'],
  ])('refuses %s', async (path, status, code) => {
    const answer = await studio.call(path);
    expect([answer.status, answer.json().error.code]).toEqual([status, code]);
  });

  it("lists the owner's projects, with sessions or without", async () => {
    const host = studio.host();
    await host.session('in-shop', { project: 'shop' });
    await host.project('bare').setRetention({ maxAgeMs: 1e12 });
    await host.session('theirs', { project: 'secret', owner: 'ann' });
    expect((await studio.call('/studio/projects')).json()).toEqual({
      projects: [{ id: 'bare' }, { id: 'shop' }],
    });
  });
});
