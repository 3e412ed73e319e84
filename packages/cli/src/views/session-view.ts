import type { Checkpoint, InFlight, Recovery, SessionInfo } from '@tierline/core';
import { type Column, drawTable } from '../terminal/table.ts';
import type { Screen } from '../terminal/terminal.ts';
import { excerpt, formatCount, plural } from '../terminal/text.ts';
import { formatTime } from '../terminal/time.ts';
import { heading, paragraphs, section } from './section.ts';

const INDENT = '  ';
const EXCERPT_COLUMNS = 80;

export interface SessionDetails {
  readonly session: SessionInfo;
  readonly recovery: Recovery;
  readonly checkpoints: readonly Checkpoint[];
}

const STATUSES: Readonly<Record<Recovery['status'], string>> = {
  clean: 'Clean: nobody is writing to it.',
  'in-use': 'In use: a running process has written to it.',
  interrupted: 'Interrupted: its last writer ended without closing it.',
};

const TIMELINE: readonly Column[] = [
  { title: 'Id' },
  { title: 'Made (UTC)' },
  { title: 'Reason' },
  { title: 'Items', align: 'right' },
  { title: 'Tokens', align: 'right' },
  { title: 'Expires' },
];

function factsOf(session: SessionInfo): string[] {
  const facts = {
    Id: session.id,
    Owner: session.owner,
    Agent: session.agent,
    Project: session.project,
    Goal: session.goal?.replace(/\s+/g, ' '),
    Model: session.model,
    Size: `${plural(session.items, 'item')}, ${plural(session.tokens, 'token')}`,
    Created: `${formatTime(session.createdAt)} UTC`,
    Changed: `${formatTime(session.updatedAt)} UTC`,
    Archived: session.archived ? 'yes' : '',
    Preview: session.preview,
  };
  return Object.entries(facts).flatMap(([label, value]) => (value ? `${label}: ${value}` : []));
}

function describeInFlight(work: InFlight): string {
  switch (work.kind) {
    case 'tool-call':
      return `A call to the tool ${work.call.name} has no result.`;
    case 'reply':
      return work.text
        ? `The request ${work.packId} has part of a reply: "${excerpt(work.text, EXCERPT_COLUMNS)}"`
        : `The request ${work.packId} has no recorded reply.`;
    case 'erasure':
      return 'An item was erased, and traces of it may still be in the file.';
    case 'compaction':
      return 'A summary was begun, and has changed nothing yet.';
  }
}

function describeRecovery({ status, lastSeenAt, inFlight }: Recovery): string[] {
  const seen = lastSeenAt ? ` It was last seen at ${formatTime(lastSeenAt)} UTC.` : '';
  return [STATUSES[status] + seen, ...inFlight.map(describeInFlight)];
}

function drawTimeline(checkpoints: readonly Checkpoint[], screen: Screen): string[] {
  if (checkpoints.length === 0) return paragraphs(['None.'], screen, INDENT);
  const rows = checkpoints.map(({ id, createdAt, reason, items, tokens, expiresAt }) => [
    id,
    formatTime(createdAt),
    reason,
    formatCount(items),
    formatCount(tokens),
    expiresAt ? formatTime(expiresAt) : 'never',
  ]);
  const notes = checkpoints.map(({ label, preview }) =>
    excerpt(label ?? (preview && `"${preview}"`), EXCERPT_COLUMNS),
  );
  return drawTable({ columns: TIMELINE, rows, notes }, screen);
}

export function drawSession({ session, recovery, checkpoints }: SessionDetails, screen: Screen): string[] {
  return [
    ...heading(session.name, screen),
    ...paragraphs(factsOf(session), screen, INDENT),
    ...section('Status', paragraphs(describeRecovery(recovery), screen, INDENT), screen),
    ...section('Checkpoints', drawTimeline(checkpoints, screen), screen),
  ];
}
