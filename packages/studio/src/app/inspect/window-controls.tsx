import { ChevronsLeft, ChevronsRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button, IconButton } from '../ui/button.tsx';
import { formatCount } from '../ui/format.ts';
import type { ChosenTurn } from './use-chosen-turn.ts';

export function WindowControls({ state }: { readonly state: ChosenTurn }): ReactElement {
  const { turns, total, number, isFollowing, choose, page, follow } = state;
  const [first, last] = [turns[0]?.number ?? 1, turns.at(-1)?.number ?? total];
  return (
    <div className="row window-controls">
      {turns.length < total && (
        <>
          <IconButton
            icon={ChevronsLeft}
            label="Earlier turns"
            disabled={first === 1}
            onClick={() => page(-1)}
          />
          <span className="muted">
            {formatCount(first)}–{formatCount(last)} of {formatCount(total)}
          </span>
          <IconButton
            icon={ChevronsRight}
            label="Later turns"
            disabled={last === total}
            onClick={() => page(1)}
          />
          <form
            onSubmit={(event) => {
              event.preventDefault();
              choose(Number(new FormData(event.currentTarget).get('turn')));
              event.currentTarget.reset();
            }}
          >
            <input
              name="turn"
              type="number"
              min={1}
              max={total}
              required
              aria-label="Go to turn"
              placeholder="Go to"
            />
          </form>
        </>
      )}
      <Button aria-pressed={isFollowing} onClick={isFollowing ? () => choose(number) : follow}>
        Follow latest
      </Button>
    </div>
  );
}
