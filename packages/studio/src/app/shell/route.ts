import { Cell, useCell } from '../ui/cell.ts';

export const SESSION_SCREENS = ['chat', 'inspect', 'artifacts', 'checkpoints'] as const;
const SCREENS = [...SESSION_SCREENS, 'home', 'search', 'projects', 'project', 'costs', 'transcript'] as const;

export type SessionScreen = (typeof SESSION_SCREENS)[number];
export type Screen = (typeof SCREENS)[number];

/** As `#/inspect?session=a&pack=b`. Ids go in the query, where any character is safe. */
export interface Route {
  readonly screen: Screen;
  readonly session?: string | undefined;
  readonly agent?: string | undefined;
  readonly project?: string | undefined;
  readonly pack?: string | undefined;
  readonly item?: string | undefined;
  readonly artifact?: string | undefined;
  readonly tab?: string | undefined;
  readonly query?: string | undefined;
}

export function isSessionScreen(screen: Screen): screen is SessionScreen {
  return SESSION_SCREENS.some((name) => name === screen);
}

export function hrefOf({ screen, ...fields }: Route): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) if (value) query.set(name, value);
  return `#/${screen}${query.size > 0 ? `?${query}` : ''}`;
}

function routeOf(hash: string): Route {
  const [, name, query] = /^#\/(\w*)(?:\?(.*))?$/s.exec(hash) ?? [];
  const screen = SCREENS.find((known) => known === name) ?? 'home';
  return { ...Object.fromEntries(new URLSearchParams(query)), screen };
}

export function navigate(route: Route, { replace = false } = {}): void {
  if (replace) location.replace(hrefOf(route));
  else location.hash = hrefOf(route);
}

// One listener for all. React renders between two listeners of an event, so with one each a session's screen
// would see the next address before its parent had taken it away.
const current = new Cell(routeOf(location.hash));
addEventListener('hashchange', () => current.set(routeOf(location.hash)));

export function useRoute(): Route {
  return useCell(current);
}

export function sessionRoute(screen: SessionScreen, { id, agent }: { id: string; agent?: string }): Route {
  return { screen, session: id, agent };
}
