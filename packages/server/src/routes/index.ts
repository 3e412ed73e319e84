import type { Route } from '../http/route.ts';
import { liveRoutes } from '../live/routes.ts';
import { syncRoutes } from '../sync/routes.ts';
import { itemRoutes } from './items.ts';
import { serviceRoutes } from './service.ts';
import { sessionRoutes } from './sessions.ts';

export const allRoutes: readonly Route[] = [
  ...serviceRoutes,
  ...sessionRoutes,
  ...itemRoutes,
  ...liveRoutes,
  ...syncRoutes,
];
