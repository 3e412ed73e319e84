import { expect, it } from 'vitest';
import { matchesIn, snippetOf, wordsOf } from './matches.ts';

const marked = (text, query, reasons = []) =>
  matchesIn(text, wordsOf(query, reasons)).map((range) => text.slice(...range));

it('marks other endings and parts of names, but not the inside of a word', () => {
  expect(marked('Ports: report the httpPort, ported', 'ports')).toEqual(['Ports', 'Port', 'ported']);
  expect(marked('数据库端口', '端口')).toEqual(['端口']);
});

it('marks only what the reasons quote, and takes no query for a pattern', () => {
  expect(marked('the port', 'the port', ['matches "port"'])).toEqual(['port']);
  expect(marked('a.*(b', '.*(')).toEqual([]);
});

it('cuts a snippet around the first match', () => {
  expect(snippetOf(`${'word '.repeat(99)}needle\n${'word '.repeat(99)}`, ['needle'], 120)).toMatch(
    /^…(word )+needle( word)+.{0,4}…$/,
  );
});
