import { createMetrics } from '@tierline/metrics';
import { openaiChat } from '@tierline/providers/openai';
import { Counter, Registry, register } from 'prom-client';
import { expect, it, onTestFinished } from 'vitest';
import { body, collect, completion, failure, open, turns, user } from '../api/chat.ts';
import { failures, ScriptedSummarizer } from '../support/summarizers.ts';
import { scrape } from './scrape.ts';

async function observed(options = {}, metrics = createMetrics()) {
  const chat = await open(options);
  onTestFinished(chat.tierline.close);
  return { ...chat, metrics, stop: metrics.observe(chat.tierline) };
}

const total = (values: number[]) => values.reduce((sum, value) => sum + value, 0);

it('has every metric at zero in the first scrape, and leaves the global registry alone', async () => {
  const { names, samples, matching } = await scrape(createMetrics());
  expect(names.filter((name) => !name.startsWith('tierline_'))).toEqual([
    'context_tokens_total',
    'context_usage_percent',
    'compaction_count',
    'compaction_latency_seconds',
    'compaction_reduction_percent',
    'checkpoint_count',
    'checkpoint_recovery_success',
  ]);
  for (const name of names) expect([...matching(name), ...matching(`${name}_count`)], name).not.toEqual([]);
  expect(samples.filter(({ value }) => value !== 0)).toEqual([]);
  expect(register.getMetricsAsArray()).toEqual([]);
});

it('agrees with the log on requests and compactions', async () => {
  const { session, send, metrics } = await observed();
  for (let count = 1; count < 80; count += 6) await send(turns(count));
  await session.pack();
  await session.compact({ force: true });
  const packs = await collect(session.packs());
  const compactions = await session.compactions();
  const { sum } = await scrape(metrics);

  expect(compactions.length).toBeGreaterThan(1);
  expect(sum('context_tokens_total')).toBe(total(packs.map(({ tokens }) => tokens)));
  expect(sum('context_usage_percent_sum')).toBeCloseTo(total(packs.map(({ tokens }) => tokens / 20)));
  expect(sum('context_usage_percent_bucket', { le: '100' })).toBe(packs.length);
  expect(sum('compaction_count', { method: 'rules' })).toBe(compactions.length);
  expect(sum('compaction_reduction_percent_sum')).toBeCloseTo(
    total(compactions.map((done) => (100 * (done.tokensBefore - done.tokensAfter)) / done.tokensBefore)),
  );
});

it("times a model's summary in seconds", async () => {
  let now = 1e12;
  const summarizer = new ScriptedSummarizer(() => {
    now += 3000;
    return { text: 'Short.' };
  });
  const { session, send, metrics } = await observed({ summarizer, now: () => now });
  await send(turns(21));
  await session.compact();
  const { sum } = await scrape(metrics);
  expect(sum('compaction_count', { trigger: 'manual', method: 'model' })).toBe(1);
  expect(sum('compaction_latency_seconds_sum', { method: 'model' })).toBe(3);
});

it('counts a summarizer that fails', async () => {
  const { session, send, metrics } = await observed({ summarizer: new ScriptedSummarizer(failures.throws) });
  await send(turns(21));
  await session.compact();
  expect((await scrape(metrics)).sum('tierline_summary_fallbacks_total')).toBe(1);
});

it('counts checkpoints, and only the restores that succeed', async () => {
  const { session, send, metrics } = await observed();
  await send(turns(3));
  await session.restore((await session.checkpoint('here')).id);
  await expect(session.restore('missing')).rejects.toMatchObject(failure('not_found'));
  const { sum } = await scrape(metrics);
  expect(sum('checkpoint_count', { reason: 'manual' })).toBe(1);
  expect(sum('checkpoint_count', { reason: 'restore' })).toBe(1);
  expect(sum('checkpoint_recovery_success')).toBe(1);
});

it('agrees with the costs, and gives the cache share', async () => {
  const { session, send, metrics } = await observed();
  await send(turns(15));
  const usage = { prompt_tokens: 1000, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 750 } };
  await session.record(openaiChat, completion('Yes.', { usage }));
  await session.charge({
    model: 'home-made',
    usage: { inputTokens: 10, outputTokens: 1, cacheReadTokens: 0, cacheWriteTokens: 4 },
  });
  const { cost } = await session.costs();
  const { sum, matching } = await scrape(metrics);
  expect(cost).toBeGreaterThan(0);
  expect(sum('tierline_cost_dollars_total', { purpose: 'reply' })).toBeCloseTo(cost, 9);
  expect(sum('tierline_unpriced_calls_total')).toBe(1);
  expect(sum('tierline_cache_share_percent_sum')).toBe(75);
  expect(matching('tierline_model_tokens_total').map(({ value }) => value)).toEqual([1010, 8, 750, 4]);
});

it('gains no series from users, sessions or models', async () => {
  const { tierline, metrics } = await observed();
  const before = await scrape(metrics);
  for (const name of ['secret-1', 'secret-2']) {
    const session = await tierline.session(name, { owner: name, agent: name, project: name, budget: 2000 });
    await session.prepare(openaiChat, body([user(name)], name));
    await session.record(openaiChat, completion(name, { model: name }));
    await session.flashSave(name);
  }
  const after = await scrape(metrics);
  expect(after.sum('context_usage_percent_count')).toBe(2);
  expect(after.samples).toHaveLength(before.samples.length);
  expect(after.text).not.toContain('secret');
});

it('bounds the series of HTTP requests', async () => {
  const metrics = createMetrics();
  for (let index = 0; index < 500; index++)
    metrics.observeRequest({ method: `M${index}`, route: `/${index}`, status: 404, seconds: 0.5 });
  metrics.observeRequest({ method: 'GET', route: '/0', status: 200, seconds: 0.25 });
  const { sum, matching } = await scrape(metrics);
  expect(matching('tierline_http_requests_total', { status: '404' })).toHaveLength(201);
  expect(sum('tierline_http_requests_total', { method: 'other', route: 'other' })).toBe(300);
  expect(sum('tierline_http_request_duration_seconds_sum', { method: 'GET', route: '/0' })).toBe(0.25);
});

it('counts a Tierline once, until its last observer stops', async () => {
  const { tierline, session, metrics, stop } = await observed();
  const stopSecond = metrics.observe(tierline);
  for (const step of [stop, stop, stopSecond, stop]) {
    await session.checkpoint();
    step();
  }
  expect((await scrape(metrics)).sum('checkpoint_count')).toBe(3);
});

it("joins the host's registry", async () => {
  const registry = new Registry();
  new Counter({ name: 'orders_total', help: 'Orders.', registers: [registry] }).inc();
  const { session, metrics } = await observed({}, createMetrics({ registry }));
  await session.checkpoint();
  expect(await registry.metrics()).toContain('checkpoint_count{reason="manual"} 1');
  expect(await metrics.text()).toContain('orders_total 1');
});

it('refuses a registry with one of its names, and adds nothing to it', () => {
  const registry = new Registry();
  new Counter({ name: 'checkpoint_count', help: 'Ours.', registers: [registry] });
  expect(() => createMetrics({ registry })).toThrow(/already has a metric named checkpoint_count/);
  expect(registry.getMetricsAsArray()).toHaveLength(1);
  expect(() => createMetrics({ registry: {} as any })).toThrow(
    expect.objectContaining({ code: 'invalid_option', facts: { path: 'registry' } }),
  );
});
