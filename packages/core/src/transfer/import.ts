import { describeCause, TierlineError } from '../errors.ts';
import { isObject } from '../json/values.ts';
import { FORMAT_VERSION } from '../log/state.ts';
import { invalidOption } from '../option-checks.ts';
import type { ImportOptions } from '../options.ts';
import type { Runtime } from '../session/runtime.ts';
import { EntryReader } from './entry-reader.ts';
import { ErasedHere } from './erased-here.ts';
import {
  damagedExport,
  type Entries,
  EXPORT_VERSION,
  nextChecksum,
  readEntry,
  refuseNewer,
  truncatedExport,
} from './export-format.ts';
import type { Imported, ImportSource } from './import-types.ts';
import { Publication } from './publish.ts';
import { importConflict } from './reconcile.ts';
import { SessionImport } from './session-import.ts';
import { textOf } from './source-text.ts';

type Entry = Record<string, unknown>;

async function* entriesIn(source: ImportSource, { config: { limits } }: Runtime): AsyncGenerator<Entry> {
  const reader = new EntryReader(limits);
  try {
    for await (const text of textOf(source, limits.importBytes)) yield* reader.read(text);
  } catch (cause) {
    if (TierlineError.is(cause)) throw cause;
    throw new TierlineError(
      'unreadable_file',
      `Nothing was imported: reading the export failed: ${describeCause(cause)}.`,
      {
        fix: 'Check where it comes from.',
        cause,
      },
    );
  }
  reader.end();
}

/** Takes an export entry by entry. */
class Import {
  readonly parts: SessionImport[] = [];
  private readonly keys = new Set<string>();
  private readonly erased: ErasedHere;
  private header: Entries['header'] | undefined;
  private checksum = '';
  private entries = 0;
  private hasEnded = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly options: ImportOptions,
  ) {
    this.erased = new ErasedHere(runtime.store);
  }

  async take(entry: Entry): Promise<void> {
    const number = ++this.entries;
    const current = this.parts.at(-1);
    if (this.hasEnded)
      throw damagedExport(`there is more after its end, at entry ${number}`, { entry: number });
    if (!this.header) this.begin(entry);
    else if ('stream' in entry && current) await current.add(readEntry('record', entry, number), number);
    else {
      await current?.end();
      if ('checksum' in entry) this.end(readEntry('end', entry, number));
      else await this.open(entry, number);
    }
    this.checksum = nextChecksum(this.checksum, JSON.stringify(entry));
  }

  publish(): Promise<Imported> {
    const [first] = this.parts;
    if (!this.hasEnded) throw truncatedExport(this.entries);
    if (!first || !this.header) throw damagedExport('it holds no session and no project');
    return new Publication(this.runtime, first.entry.owner, this.header.subject).publish(
      this.parts,
      this.options,
    );
  }

  private begin(entry: Entry): void {
    if (entry.tierline === 'export') refuseNewer('the version of the export', entry.version, EXPORT_VERSION);
    this.header = readEntry('header', entry, 1);
    if (this.options.id !== undefined && this.header.subject !== 'session') {
      throw invalidOption('id', 'is for the export of one session, and this is a project', 'Leave it out.');
    }
  }

  private async open(given: Entry, number: number): Promise<void> {
    const { options } = this;
    if (isObject(given.state))
      refuseNewer('the format of a session in it', given.state.version, FORMAT_VERSION);
    const entry = readEntry('session', given, number);
    if (this.keys.has(entry.key)) throw damagedExport(`entry ${number} repeats a session`, { entry: number });
    this.keys.add(entry.key);
    // `{ owner: user?.id }` must not let the file choose.
    const owner = this.parts[0]?.entry.owner ?? ('owner' in options ? (options.owner ?? '') : entry.owner);
    const id = entry.kind === 'session' ? (options.id ?? entry.id) : entry.id;
    const part = await SessionImport.begin(this.runtime, { ...entry, owner, id }, this.erased);
    this.parts.push(part);
    const { storedId = id } = part;
    if (entry.kind === 'session' && options.id !== undefined && storedId !== id) {
      throw importConflict(entry, `is here already, as ${JSON.stringify(storedId)}`, 'For a copy, fork it.');
    }
  }

  private end({ checksum }: Entries['end']): void {
    if (checksum !== this.checksum)
      throw damagedExport('its checksum does not match, so it was changed after the export');
    this.hasEnded = true;
  }
}

export async function importInto(
  runtime: Runtime,
  source: ImportSource,
  options: ImportOptions,
): Promise<Imported> {
  const reading = new Import(runtime, options);
  let imported: Imported | undefined;
  try {
    for await (const entry of entriesIn(source, runtime)) await reading.take(entry);
    imported = await reading.publish();
    return imported;
  } finally {
    for (const part of reading.parts) {
      const { id: sessionId, agent, owner } = part.entry;
      // What cannot be cleared away now stays unseen, and goes with the next import or retention run.
      await part
        .release(imported !== undefined)
        .catch((error: unknown) => runtime.announcer.error({ sessionId, agent, owner }, error));
    }
  }
}
