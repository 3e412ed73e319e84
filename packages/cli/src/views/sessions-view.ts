import type { RetentionReport, SessionInfo, SessionPage } from '@tierline/core';
import { type Column, drawTable } from '../terminal/table.ts';
import type { Screen } from '../terminal/terminal.ts';
import { excerpt, formatCount, plural, shellWord } from '../terminal/text.ts';
import { formatTime } from '../terminal/time.ts';
import { paragraphs, section } from './section.ts';

const NAME_COLUMNS = 32;
const GOAL_COLUMNS = 60;
const PREVIEW_COLUMNS = 70;

interface Field extends Column {
  /** A column that no session has a value for is left out. */
  readonly of: (session: SessionInfo) => string | undefined;
}

const FIELDS: readonly Field[] = [
  { title: 'Id', of: ({ id }) => id },
  { title: 'Name', of: ({ id, name }) => (name === id ? undefined : excerpt(name, NAME_COLUMNS)) },
  { title: 'Agent', of: ({ agent }) => agent },
  { title: 'Project', of: ({ project }) => project },
  { title: 'Model', of: ({ model }) => model },
  { title: 'Items', align: 'right', of: ({ items }) => formatCount(items) },
  { title: 'Tokens', align: 'right', of: ({ tokens }) => formatCount(tokens) },
  { title: 'Changed (UTC)', of: ({ updatedAt }) => formatTime(updatedAt) },
];

const OWNER: Field = { title: 'Owner', of: ({ owner }) => owner };

function noteOf({ archived, goal, preview }: SessionInfo): string {
  return [
    archived && 'Archived',
    goal && `Goal: ${excerpt(goal, GOAL_COLUMNS)}`,
    preview && `"${excerpt(preview, PREVIEW_COLUMNS)}"`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function drawSessionTable(
  sessions: readonly SessionInfo[],
  fields: readonly Field[],
  screen: Screen,
): string[] {
  if (sessions.length === 0) return [];
  const columns = fields.filter(({ of }) => sessions.some(of));
  const rows = sessions.map((session) => columns.map(({ of }) => of(session) ?? ''));
  return drawTable({ columns, rows, notes: sessions.map(noteOf) }, screen);
}

export function drawSessions({ sessions, cursor }: SessionPage, screen: Screen): string[] {
  // Not wrapped, so that it can be copied.
  const more = cursor === undefined ? [] : ['', 'For more, add:', `--cursor ${shellWord(cursor)}`];
  return [...drawSessionTable(sessions, FIELDS, screen), ...more];
}

export function drawRetention(
  { deleted, spared, dryRun }: RetentionReport & { readonly dryRun: boolean },
  screen: Screen,
): string[] {
  const table = (sessions: readonly SessionInfo[]): string[] =>
    drawSessionTable(sessions, [OWNER, ...FIELDS], screen);
  const count = plural(deleted.length, 'session');
  const total = dryRun ? `Would delete ${count}. Nothing was changed.` : `Deleted ${count}.`;
  const none =
    "Found no session past its project's maximum age, which tierline sessions retention sets. Sessions that have an owner need --owner or --all-owners.";
  return [
    ...section(dryRun ? 'To be deleted' : 'Deleted', table(deleted), screen),
    ...section('Spared for a checkpoint that is marked to keep', table(spared), screen),
    '',
    ...paragraphs([deleted.length + spared.length === 0 ? none : total], screen),
  ].slice(1);
}
