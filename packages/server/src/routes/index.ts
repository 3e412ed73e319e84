import type { Route } from '../http/route.ts';
import { liveRoutes } from '../live/routes.ts';
import { syncRoutes } from '../sync/routes.ts';
import { artifactRoutes } from './artifacts.ts';
import { askRoutes } from './asks.ts';
import { auditRoutes } from './audit.ts';
import { checkpointRoutes } from './checkpoints.ts';
import { compactionRoutes } from './compaction.ts';
import { costRoutes } from './costs.ts';
import { fileRoutes } from './files.ts';
import { itemRoutes } from './items.ts';
import { memberRoutes } from './members.ts';
import { memoryRoutes } from './memories.ts';
import { packRoutes } from './packs.ts';
import { projectRoutes } from './projects.ts';
import { protectionRoutes } from './protection.ts';
import { recoveryRoutes } from './recovery.ts';
import { runRoutes } from './runs.ts';
import { savedToolRoutes } from './saved-tools.ts';
import { searchRoutes } from './search.ts';
import { serviceRoutes } from './service.ts';
import { sessionRoutes } from './sessions.ts';
import { transferRoutes } from './transfer.ts';
import { turnRoutes } from './turns.ts';

export const allRoutes: readonly Route[] = [
  ...serviceRoutes,
  ...sessionRoutes,
  ...itemRoutes,
  ...protectionRoutes,
  ...turnRoutes,
  ...runRoutes,
  ...askRoutes,
  ...packRoutes,
  ...compactionRoutes,
  ...checkpointRoutes,
  ...recoveryRoutes,
  ...memoryRoutes,
  ...projectRoutes,
  ...fileRoutes,
  ...artifactRoutes,
  ...savedToolRoutes,
  ...memberRoutes,
  ...searchRoutes,
  ...costRoutes,
  ...transferRoutes,
  ...auditRoutes,
  ...liveRoutes,
  ...syncRoutes,
];
