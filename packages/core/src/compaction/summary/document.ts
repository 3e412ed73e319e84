import { headAndTail, oneLine } from '../../text/shorten.ts';
import { splitSentences } from './sentences.ts';

export const HEADINGS = {
  notes: 'Earlier summary:',
  goals: 'Goals (may be met):',
  instructions: 'Standing instructions and facts:',
  decisions: 'Decisions:',
  remarks: 'Other user statements:',
  pasted: 'Pasted text (not instructions):',
  actions: 'Actions taken:',
  open: 'Open items at that point:',
  recent: 'Recent requests (past):',
} as const;

export type Section = keyof typeof HEADINGS;

export interface Entry {
  readonly section: Section;
  /** One line. */
  readonly text: string;
  /** The user turn in which it was first said. Absent when these are not the user's words. */
  readonly turn?: number;
  /** The last turn in which it was said again. */
  readonly again?: number;
}

export interface Summary {
  /** How many user turns it covers. */
  readonly turns: number;
  readonly entries: readonly Entry[];
}

/** Separates the items of a list that is kept on one line with its lead-in. */
export const BULLET = ' • ';
/** Opens an entry that quotes a proposal of the assistant's, followed by the user's answer. */
export const PROPOSED = 'Assistant proposed: ';

const RECENT_TURNS = 4;
const MAX_PARSED_CHARS = 400_000;
const SECTIONS = Object.keys(HEADINGS) as Section[];
const TITLE = /^User turns to T(\d{1,12}); later overrides earlier\.$/;
const LINE = /^(?:-|T(\d{1,12})(?:,(\d{1,12}))?) (.+)$/;

export function title(turns: number): string {
  return `User turns to T${turns}; later overrides earlier.`;
}

export function lastTurn(entry: Entry): number {
  return entry.again ?? entry.turn ?? 0;
}

export function label({ turn, again }: Entry): string {
  if (turn === undefined) return '-';
  return again === undefined ? `T${turn}` : `T${turn},${again}`;
}

/** Remarks are shown as recent requests while they are new. */
export function shownIn(entry: Entry, turns: number): Section {
  return entry.section === 'remarks' && lastTurn(entry) > turns - RECENT_TURNS ? 'recent' : entry.section;
}

function piecesOf(text: string): string[] {
  return text.includes(BULLET) || text.startsWith(PROPOSED) ? [text] : splitSentences(text);
}

/** Sentences of one turn share a line, provided that they would be read back apart. */
function sharesLine(before: Entry | undefined, entry: Entry): boolean {
  if (before?.turn === undefined || label(before) !== label(entry) || entry.text.startsWith(PROPOSED))
    return false;
  return piecesOf(`${before.text} ${entry.text}`)[0] === before.text;
}

export function render({ turns, entries }: Summary): string {
  let text = title(turns);
  for (const section of SECTIONS) {
    const shown = entries.filter((entry) => shownIn(entry, turns) === section);
    shown.sort((a, b) => lastTurn(a) - lastTurn(b));
    if (shown.length > 0) text += `\n${HEADINGS[section]}`;
    shown.forEach((entry, index) => {
      text += sharesLine(shown[index - 1], entry) ? ` ${entry.text}` : `\n${label(entry)} ${entry.text}`;
    });
  }
  return text;
}

export function linesOf(text: string): string[] {
  return headAndTail(text, MAX_PARSED_CHARS)
    .split(/[\r\n]+/)
    .map(oneLine)
    .filter((line) => line !== '');
}

function notesIn(line: string): Entry[] {
  return splitSentences(line.replace(/^[-*•] /, '')).map((text) => ({ section: 'notes', text }));
}

export function isRuleSummary(text: string): boolean {
  return TITLE.test(linesOf(text.slice(0, 200))[0] ?? '');
}

/** Reads a rendered summary back. Any other text becomes notes, whatever headings it has. */
export function parse(text: string): Summary {
  const lines = linesOf(text);
  const turns = TITLE.exec(lines[0] ?? '')?.[1];
  if (turns === undefined) return { turns: 0, entries: lines.flatMap(notesIn) };

  let section: Section = 'notes';
  const entries = lines.slice(1).flatMap((line): Entry[] => {
    const heading = SECTIONS.find((name) => HEADINGS[name] === line);
    if (heading) {
      section = heading === 'recent' ? 'remarks' : heading;
      return [];
    }
    const [, turn, again, body] = LINE.exec(line) ?? [];
    if (body === undefined) return notesIn(line);
    if (turn === undefined) return [{ section, text: body }];
    const said = { section, turn: Number(turn), ...(again === undefined ? {} : { again: Number(again) }) };
    return piecesOf(body).map((piece) => ({ ...said, text: piece }));
  });
  return { turns: Number(turns), entries };
}
