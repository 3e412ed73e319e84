import { existsSync } from 'node:fs';
import { createServer, listen, type TierlineServer } from '@tierline/server';
import { appFolder } from '@tierline/studio';
import { hasKeys, keysOf, withKeys } from '../database/keys.ts';
import { isPostgres } from '../database/location.ts';
import { openCheckedStore } from '../service/backend.ts';
import { runService } from '../service/lifetime.ts';
import { type Io, printNote } from '../terminal/terminal.ts';
import type { StudioFlags } from './flags.ts';
import { createFront } from './front.ts';
import { ownJobsOnly } from './own-jobs.ts';
import { studioRoutes } from './routes.ts';
import { readSettings } from './settings.ts';
import { loadStaticFiles } from './static-files.ts';
import { studioToken } from './token.ts';
import { Transcripts } from './transcripts.ts';

export async function runStudio(flags: StudioFlags, io: Io): Promise<void> {
  const { db, port, owner } = flags;
  const { env } = io;
  const { agent, engine, setup } = await readSettings(flags, env);
  const files = await loadStaticFiles(env.TIERLINE_STUDIO_APP || appFolder);
  const isNew = !isPostgres(db) && !existsSync(db);
  for (const warning of setup.warnings ?? []) printNote(io, `Warning: ${warning}`);

  await runService(flags, io, async (logger, defer) => {
    const token = await studioToken(io, { renew: flags.newToken === true });
    const store = await openCheckedStore(db, io, logger, defer);
    // The database may be a host's. So the Studio takes no jobs from its queue, and lets nothing expire.
    const server: TierlineServer = createServer({
      ...(engine.embedder ? ownJobsOnly(store, () => server.tierline, logger) : { store }),
      agent,
      engine,
      logger,
      // The front has checked the token.
      auth: owner === undefined ? 'local' : () => owner,
      encryption: hasKeys(env) ? keysOf(env) : undefined,
      auditMaxAgeMs: Number.POSITIVE_INFINITY,
      showCauses: true,
      watchCalls: true,
      metrics: false,
      rateLimit: false,
    });
    defer(() => server.close());
    const { tierline } = server;
    const transcripts = new Transcripts(tierline, owner);
    // Before the port, so that a port in use does not leave a new database empty.
    if (isNew) await transcripts.sample();
    const routes = studioRoutes({
      tierline,
      owner,
      setup,
      transcripts,
      engine,
      router: agent?.model,
      store: hasKeys(env) ? withKeys(store, env) : store,
    });
    const fetch = createFront({ token, files, routes, logger, api: server.fetch });
    const listener = await listen({ ...server, fetch }, { port });
    defer(() => listener.close());
    defer(async () => transcripts.abort());
    if (setup.models.length === 0 && setup.missingKeys.length > 0)
      printNote(io, `There is no chat without a key. Set one of ${setup.missingKeys.join(', ')} in .env.`);
    return `Tierline Studio is at ${listener.url}/?token=${token}`;
  });
}
