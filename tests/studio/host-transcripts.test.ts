import { describe, expect, it } from 'vitest';
import { useStudio } from './rig.ts';

const chatOf = (turns: number, words = 60) =>
  Array.from({ length: turns }, (_, turn) => [
    { role: 'user', content: `Question ${turn}: ${'why is that so? '.repeat(words)}` },
    { role: 'assistant', content: `Answer ${turn}.` },
  ]).flat();

describe('a dropped file', () => {
  const studio = useStudio({ args: ['--owner', 'ann'], seed: (host) => host.session('not-hers') });
  const drop = async (body: BodyInit, query = '?name=chat.json', signal?: AbortSignal) => {
    const headers = { authorization: `Bearer ${studio.token}` };
    const response = await fetch(`${studio.origin}/studio/transcripts${query}`, {
      method: 'POST',
      headers,
      body,
      signal,
    });
    return { status: response.status, ...(await response.json()) };
  };
  const listed = async () => (await studio.call('/v1/sessions')).json().sessions;

  it.each<[string, BodyInit, number, RegExp]>([
    ['empty', '', 400, /"chat.json": it is empty/],
    ['an image', new Uint8Array([137, 80, 78, 71, 0, 0, 0, 13]), 400, /binary/],
    ['cut short', '[{"role": "user",\n"content": "Hi', 400, /line 2/],
    ['no conversation', '{"name": "shop"}', 400, /chat\.json/],
    [
      'too large for its budget',
      JSON.stringify([{ role: 'system', content: 'Obey. '.repeat(3000) }, ...chatOf(1)]),
      422,
      /At turn 1.*larger budget/,
    ],
    ['half an export', '[\n{"tierline":"export","version":1,"subject":"session"},\n', 400, /export/],
    ['too large', new Uint8Array(64 * 1024 * 1024 + 1), 413, /64 MiB/],
  ])('that is %s is refused with the cause, and stores nothing', async (_, body, status, cause) => {
    const answer = await drop(body, '?name=chat.json&budget=1000');
    expect([answer.status, answer.error?.message]).toEqual([status, expect.stringMatching(cause)]);
    expect(await listed()).toEqual([]);
  });

  it("is played into a session of the Studio's owner, without a model and at no cost", async () => {
    const name = '<b>ü</b>.json';
    const body = JSON.stringify({ model: 'gpt-5.4', messages: chatOf(230) });
    const { sessionId, turns } = await drop(body, `?budget=6000&name=${encodeURIComponent(name)}`);
    expect(turns).toBe(230);
    expect(await listed()).toMatchObject([{ id: sessionId, name, owner: 'ann', items: 460 }]);
    const page = (await studio.call(`/studio/sessions/${sessionId}/turns?limit=50`)).json();
    for (const turn of page.turns)
      expect(turn).toMatchObject({ simulated: true, budget: 6000, cost: expect.any(Number) });
    expect(page.turns.some(({ compaction }: any) => compaction)).toBe(true);
    expect(page.turns.some(({ cachedShare }: any) => cachedShare > 0.5)).toBe(true);
    expect((await studio.call(`/v1/sessions/${sessionId}/recovery`)).text).toContain('clean');
    expect((await studio.call('/v1/costs')).json().cost).toBe(0);
    expect(studio.mock.calls).toEqual([]);
  });

  it('is imported when it is an export, with its simulated figures', async () => {
    const [{ id }] = await listed();
    const turns = async () => (await studio.call(`/studio/sessions/${id}/turns?limit=3`)).json();
    const [before, { text }] = [await turns(), await studio.call(`/v1/sessions/${id}/export`)];
    expect((await drop(text)).warnings).toEqual(['The database already had this session.']);
    await studio.client.session(id).delete();
    expect(await drop(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual({
      status: 200,
      sessionId: id,
      turns: 230,
      warnings: [],
    });
    expect(await turns()).toEqual(before);
  });

  it('holds up no other request, and is given up when its sender has gone', async () => {
    const sender = new AbortController();
    const long = drop(JSON.stringify(chatOf(30_000, 5)), '?name=long', sender.signal).then(
      () => 'played',
      () => 'left',
    );
    for (let call = 0; call < 100; call++) expect(await listed()).toHaveLength(1);
    sender.abort();
    expect(await long).toBe('left');
    expect((await drop(JSON.stringify(chatOf(1)), '?name=short')).turns).toBe(1);
    expect(await listed()).toHaveLength(2);
  });
});
