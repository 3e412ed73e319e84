import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState } from 'react';
import type { Turn, TurnPage } from '../../wire.ts';
import { navigate, useRoute } from '../shell/route.ts';
import { useSettled } from '../ui/use-settled.ts';
import { useTurns } from './use-turns.ts';

export const WINDOW_TURNS = 250;
/** A held arrow key then loads only the turn where it stops. */
const SETTLE_MS = 100;

export interface ChosenTurn {
  readonly query: UseQueryResult<TurnPage>;
  /** Those in the chart. */
  readonly turns: readonly Turn[];
  readonly total: number;
  readonly number: number;
  /** No turn was chosen, so it is whichever is the latest. */
  readonly isFollowing: boolean;
  /** It lags behind `number` until that has loaded and rested. */
  readonly turn: Turn | undefined;
  readonly previous: Turn | undefined;
  /** The address names a pack that this session does not have. */
  readonly isMissing: boolean;
  choose(number: number): void;
  page(direction: -1 | 1): void;
  follow(): void;
}

/** A pack's id ends in its turn's number. */
function numberOf(packId: string | undefined): number | undefined {
  const [, digits] = /\.p([1-9]\d{0,9})$/.exec(packId ?? '') ?? [];
  return digits === undefined ? undefined : Number(digits);
}

const windowAround = (number: number | undefined): number | undefined =>
  number && Math.max(WINDOW_TURNS, number + WINDOW_TURNS / 2);

/** The turn that the address names, and a window of turns that holds it. */
export function useChosenTurn(): ChosenTurn {
  const route = useRoute();
  const [chosen, setChosen] = useState(numberOf(route.pack));
  const [end, setEnd] = useState(windowAround(chosen));
  const [address, setAddress] = useState({ seen: route.pack, written: undefined as string | undefined });
  const [isStepping, setStepping] = useState(false);
  if (address.seen !== route.pack) {
    setAddress({ seen: route.pack, written: undefined });
    if (route.pack === undefined || route.pack !== address.written) {
      setChosen(numberOf(route.pack));
      setStepping(false);
      if (route.pack === undefined) setEnd(undefined);
    }
  }

  // One more than is shown, for the first turn's comparison with the one before.
  const query = useTurns(end, WINDOW_TURNS + 1);
  const { turns: loaded = [], total = 0 } = query.data ?? {};
  const last = Math.min(end ?? total, total);
  const number = Math.min(chosen ?? total, total);
  if (total > 0 && (number > last || number <= last - WINDOW_TURNS)) setEnd(windowAround(chosen));

  const settled = useSettled(chosen, SETTLE_MS);
  const at = loaded.findIndex((turn) => turn.number === Math.min(settled ?? total, total));
  const turn = loaded[at];

  const writeAddress = useEffectEvent((pack: string) => {
    if (pack === route.pack) return;
    setAddress({ seen: route.pack, written: pack });
    navigate({ ...route, pack }, { replace: true });
  });
  const restingOn = isStepping && settled === chosen ? turn?.packId : undefined;
  useEffect(() => {
    if (restingOn) writeAddress(restingOn);
  }, [restingOn]);

  function choose(wanted: number): void {
    setChosen(Math.max(1, Math.min(total, wanted)));
    setStepping(true);
  }

  return {
    query,
    turns: loaded.slice(-WINDOW_TURNS),
    total,
    number,
    isFollowing: chosen === undefined,
    turn,
    previous: loaded[at - 1],
    isMissing: !isStepping && settled === chosen && !!route.pack && !!turn && turn.packId !== route.pack,
    choose,
    page(direction) {
      setEnd(Math.max(WINDOW_TURNS, last + direction * WINDOW_TURNS));
      choose(direction < 0 ? last - WINDOW_TURNS : last + 1);
    },
    follow() {
      setChosen(undefined);
      setEnd(undefined);
      setStepping(false);
      navigate({ ...route, pack: undefined }, { replace: true });
    },
  };
}
