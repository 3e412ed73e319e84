import { expect, test } from 'vitest';
import { Backlog } from './backlog.ts';

function after(frames: any[]) {
  const backlog = new Backlog();
  for (const frame of frames) backlog.add(frame);
  return backlog.take();
}

test('text is joined only where one piece follows the other', () => {
  const text = (offset: number, words: string, runId = '1') => ({ type: 'text', runId, offset, text: words });
  expect(after([text(0, 'ab'), text(2, 'c'), text(9, 'x'), text(10, 'y', '2')])).toEqual([
    text(0, 'abc'),
    text(9, 'x'),
    text(10, 'y', '2'),
  ]);
});

test("only a call's latest progress waits", () => {
  const tool = (key: string, stage: string, progress = 0) => ({ type: 'tool', key, stage, progress });
  const ticks = Array.from({ length: 5000 }, (_, index) => tool(index % 2 ? 'b' : 'a', 'progress', index));
  expect(after([tool('a', 'started'), ...ticks, tool('a', 'done')])).toEqual([
    tool('a', 'started'),
    tool('b', 'progress', 4999),
    tool('a', 'done'),
  ]);
});

test.each([
  ['text', { type: 'text', text: 'x'.repeat(100) }],
  ['calls', { type: 'tool', stage: 'done', message: 'x'.repeat(100) }],
])('any amount of %s is bounded, with a gap in its place', (_, frame) => {
  const frames = after([...Array(20_000).fill(frame), { type: 'done' }]);
  expect([frames[0], frames.at(-1)]).toEqual([{ type: 'gap' }, { type: 'done' }]);
  expect(JSON.stringify(frames).length).toBeLessThan(300_000);
});
