import { useCallback, useEffect, useRef, useState } from 'react';
import { type RiseCauses, watchRiseCauses } from './rise-causes.ts';

const NEAR_PX = 48;

interface StickyEnd {
  readonly isStuck: boolean;
  setScroller(scroller: HTMLElement | Window | null): void;
  /** For when the content has changed its height. */
  follow(): void;
  stick(): void;
}

/**
 * Keeps a list at its end until the reader scrolls up or opens something. Virtuoso's own `followOutput` follows
 * new rows only, and not a reply that grows.
 */
export function useStickyEnd(beginsStuck: boolean): StickyEnd {
  const [scroller, setElement] = useState<HTMLElement>();
  const [isStuck, setShownStuck] = useState(beginsStuck);
  const stuck = useRef(beginsStuck);
  const causes = useRef<RiseCauses>(undefined);
  const setStuck = useCallback((value: boolean) => {
    if (value && !stuck.current) causes.current?.forgetInput();
    stuck.current = value;
    setShownStuck(value);
  }, []);
  const follow = useCallback(() => {
    if (stuck.current) scroller?.scrollTo({ top: scroller.scrollHeight });
  }, [scroller]);

  useEffect(() => {
    if (!scroller) return;
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    causes.current = watchRiseCauses(scroller, listening.signal);
    let [top, height] = [scroller.scrollTop, scroller.scrollHeight];
    const onScroll = (): void => {
      const { scrollTop, scrollHeight, clientHeight } = scroller;
      // The browser also moves up when the content gets shorter, but by no more than that.
      const hasRisen = top - scrollTop > Math.max(0, height - scrollHeight) + 1;
      const left = scrollHeight - scrollTop - clientHeight;
      if (hasRisen && left > 1) {
        if (causes.current?.isReader()) setStuck(false);
        else follow();
      } else if (left < NEAR_PX && scrollTop > top) setStuck(true);
      [top, height] = [scrollTop, scrollHeight];
    };
    const onClick = ({ target }: Event): void => {
      if (target instanceof Element && target.closest('summary, [aria-expanded="false"]')) setStuck(false);
    };
    // Ahead of Virtuoso, which changes the rows in answer to a scroll.
    scroller.addEventListener('scroll', onScroll, { ...options, capture: true });
    scroller.addEventListener('click', onClick, options);
    const resizing = new ResizeObserver(follow);
    resizing.observe(scroller);
    return () => {
      listening.abort();
      resizing.disconnect();
    };
  }, [scroller, follow, setStuck]);

  return {
    isStuck,
    follow,
    setScroller: useCallback((next) => setElement(next instanceof HTMLElement ? next : undefined), []),
    stick: useCallback(() => {
      setStuck(true);
      follow();
    }, [follow, setStuck]),
  };
}
