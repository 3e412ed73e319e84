import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Search, SearchX } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import type { Found, SearchResults } from '../../wire.ts';
import { callStudio } from '../api/studio.ts';
import { hrefOf, navigate, useRoute } from '../shell/route.ts';
import { Button } from '../ui/button.tsx';
import { formatCount, formatTime, plural } from '../ui/format.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';
import { Section } from '../ui/section.tsx';
import { EmptyState } from '../ui/states.tsx';
import { useSettled } from '../ui/use-settled.ts';
import { useShown } from '../ui/use-shown.tsx';
import { Highlight } from './highlight.tsx';
import { HitDialog, homeOf } from './hit-dialog.tsx';
import { snippetOf, wordsOf } from './matches.ts';
import './search.css';

const TYPING_MS = 300;
const SNIPPET_CHARS = 280;
const MOST_QUERY_CHARS = 1000;
const GROUPS: Readonly<Record<Found['kind'], string>> = {
  session: 'Sessions',
  message: 'Messages',
  file: 'Files',
  memory: 'Memories',
  artifact: 'Artifacts',
  tool: 'Saved tools',
  summary: 'Summaries',
};
const KINDS = Object.keys(GROUPS) as Found['kind'][];

function Hit({ hit, query }: { readonly hit: Found; readonly query: string }): ReactElement {
  const { kind, title, text, reasons, session, project, lines, createdAt } = hit;
  const [isOpen, setOpen] = useState(false);
  const words = wordsOf(query, reasons);
  const name = <Highlight text={title} words={kind === 'message' || kind === 'memory' ? [] : words} />;
  return (
    <li>
      <div className="hit-head">
        {kind === 'session' ? (
          <a href={hrefOf(homeOf(hit)[1])}>{name}</a>
        ) : (
          <button type="button" className="link-button" onClick={() => setOpen(true)}>
            {name}
          </button>
        )}
        <p className="facts">
          {lines && <span>lines {lines.join('–')}</span>}
          {project !== undefined && <span>{project}</span>}
          {session && kind !== 'session' && <span>{session.name}</span>}
          <span>{formatTime(createdAt)}</span>
        </p>
      </div>
      <p dir="auto">
        <Highlight text={snippetOf(text, words, SNIPPET_CHARS)} words={words} />
      </p>
      <small>Why: {reasons.join('; ')}</small>
      {isOpen && <HitDialog hit={hit} words={words} onClose={() => setOpen(false)} />}
    </li>
  );
}

interface GroupProps {
  readonly title: string;
  readonly hits: readonly Found[];
  readonly query: string;
  readonly step: number;
}

function Group({ title, hits, query, step }: GroupProps): ReactElement {
  const [shown, more] = useShown(hits, step);
  return (
    <Section title={title}>
      <ul className="entries hits">
        {shown.map((hit) => (
          <Hit key={JSON.stringify([hit.project, hit.session, hit.id, hit.text])} hit={hit} query={query} />
        ))}
      </ul>
      {more}
    </Section>
  );
}

function Results({ hits, bounds, query }: SearchResults & { readonly query: string }): ReactElement {
  const route = useRoute();
  const groups = KINDS.map((kind) => ({ kind, found: hits.filter((hit) => hit.kind === kind) })).filter(
    ({ found }) => found.length > 0,
  );
  const only = groups.find(({ kind }) => kind === route.tab)?.kind;
  const filter = (tab: Found['kind'] | undefined, label: string, count: number): ReactElement => (
    <Button
      key={label}
      aria-pressed={tab === only}
      onClick={() => navigate({ ...route, tab }, { replace: true })}
    >
      {label} {formatCount(count)}
    </Button>
  );
  return (
    <>
      <p className="visually-hidden" role="status">
        {plural(hits.length, 'hit')}
      </p>
      {groups.length > 1 && (
        <div className="row">
          {filter(undefined, 'All', hits.length)}
          {groups.map(({ kind, found }) => filter(kind, GROUPS[kind], found.length))}
        </div>
      )}
      {bounds.length > 0 && <p className="notice">{bounds.join(' ')}</p>}
      {groups.length === 0 && (
        <EmptyState icon={SearchX} title="Nothing found">
          Try other words. Abandoned branches and removed files are not searched.
        </EmptyState>
      )}
      {groups
        .filter(({ kind }) => kind === (only ?? kind))
        .map(({ kind, found }) => (
          <Group
            key={`${kind} ${only} ${query}`}
            title={GROUPS[kind]}
            hits={found}
            query={query}
            step={only || groups.length === 1 ? 50 : 5}
          />
        ))}
    </>
  );
}

export function SearchScreen(): ReactElement {
  const route = useRoute();
  const { query = '' } = route;
  const [typed, setTyped] = useState(query);
  const settled = useSettled(typed.trim(), TYPING_MS);
  const writeAddress = useEffectEvent((text: string) => {
    if (text !== query) navigate({ ...route, query: text }, { replace: true });
  });
  const readAddress = useEffectEvent((text: string) => {
    if (text !== settled) setTyped(text);
  });
  useEffect(() => writeAddress(settled), [settled]);
  useEffect(() => readAddress(query), [query]);

  const results = useQuery({
    queryKey: ['search', query],
    queryFn: async ({ signal }) => ({
      ...(await callStudio<SearchResults>('POST', '/search', { body: { query }, signal })),
      query,
    }),
    enabled: query !== '',
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  return (
    <Page title="Search">
      <search className="search-box">
        <Search size={15} aria-hidden />
        <input
          type="search"
          aria-label="Search everything"
          placeholder="Words, a name or a question"
          // biome-ignore lint/a11y/noAutofocus: the screen has no other use
          autoFocus
          maxLength={MOST_QUERY_CHARS}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </search>
      {query === '' ? (
        <EmptyState icon={Search} title="Search everything">
          Sessions, their messages whether compacted or not, files, memories, artifacts and saved tools.
        </EmptyState>
      ) : (
        <div className="stack search-results" aria-busy={results.isPlaceholderData}>
          <Loaded query={results}>{(found) => <Results {...found} />}</Loaded>
        </div>
      )}
    </Page>
  );
}
