import type { Session, SessionUpdate } from '@tierline/core';
import type { Command } from 'commander';
import { withSession } from '../database/lookups.ts';
import { type Io, printResult } from '../terminal/terminal.ts';
import { plural } from '../terminal/text.ts';
import { drawSession, type SessionDetails } from '../views/session-view.ts';
import { addSessionOptions, type DatabaseFlags, jsonOption, report } from './database-options.ts';
import { parseName, usageError } from './options.ts';

interface DeleteFlags extends DatabaseFlags {
  readonly yes?: boolean;
}

async function detailsOf(session: Session): Promise<SessionDetails> {
  return {
    session: await session.info(),
    recovery: await session.recovery(),
    checkpoints: await session.checkpoints(),
  };
}

async function runDelete(id: string, flags: DeleteFlags, io: Io): Promise<void> {
  const deleted = await withSession(id, flags, io, async (session) => {
    const info = await session.info();
    if (!flags.yes) {
      throw usageError(
        `This would delete ${JSON.stringify(info.name)} and its ${plural(info.items, 'item')} for good.`,
        'Add --yes to go ahead, or hide it with tierline sessions archive.',
      );
    }
    await session.delete();
    return info;
  });
  report(io, flags, { deleted }, `Deleted ${JSON.stringify(id)}.`);
}

/** The subcommands that take one session. */
export function addSessionCommands(sessions: Command, io: Io): void {
  const subcommand = (name: string, description: string): Command =>
    addSessionOptions(sessions.command(name).description(description))
      .argument('<id>', "the session's id", parseName)
      .addOption(jsonOption());
  const update = async (
    id: string,
    flags: DatabaseFlags,
    changes: SessionUpdate,
    done: string,
  ): Promise<void> => {
    const session = await withSession(id, flags, io, async (found) => {
      await found.update(changes);
      return found.info();
    });
    report(io, flags, { session }, done);
  };

  subcommand('show', 'show a session, whether it was interrupted, and its checkpoints').action(
    async (id: string, flags: DatabaseFlags) =>
      printResult(io, await withSession(id, flags, io, detailsOf), flags.json ? 'json' : drawSession),
  );
  subcommand('rename', 'set the name that people see; the id stays')
    .argument('<name>', 'the new name, in quotes if it has spaces', parseName)
    .action((id: string, name: string, flags: DatabaseFlags) =>
      update(id, flags, { name }, `Renamed ${JSON.stringify(id)} to ${JSON.stringify(name)}.`),
    );
  subcommand('archive', 'hide a session from the list').action((id: string, flags: DatabaseFlags) =>
    update(id, flags, { archived: true }, `Archived ${JSON.stringify(id)}.`),
  );
  subcommand('unarchive', 'bring a session back to the list').action((id: string, flags: DatabaseFlags) =>
    update(id, flags, { archived: false }, `Unarchived ${JSON.stringify(id)}.`),
  );
  subcommand('delete', 'delete a session for good; its forks stay')
    .option('--yes', 'confirm the deletion')
    .action((id: string, flags: DeleteFlags) => runDelete(id, flags, io));
}
