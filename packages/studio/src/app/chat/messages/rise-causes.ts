/** So are Space and Tab, with Shift. */
const UPWARD_KEYS = new Set(['ArrowUp', 'PageUp', 'Home']);
/** The browser moves at the layout after a change, and tells of it in the frame after that. */
const SETTLING_FRAMES = 3;

export interface RiseCauses {
  /** Whether a move up that is reported now was the reader's. */
  isReader(): boolean;
  /** The reader is back at the end, so what they did before says nothing more. */
  forgetInput(): void;
}

/**
 * Content that shrinks and grows again before the next scroll event moves a list up just as a reader does. So while
 * the content changes, only input counts. At rest any move does: finding text in the page sends the list no input.
 */
export function watchRiseCauses(scroller: HTMLElement, signal: AbortSignal): RiseCauses {
  let [hasAskedToRise, holdsScrollbar, framesToSettle] = [false, false, 0];
  const askIf = (isUpward: boolean): void => {
    hasAskedToRise ||= isUpward;
  };
  const options = { signal, passive: true };
  scroller.addEventListener('wheel', ({ deltaY }) => askIf(deltaY < 0), options);
  scroller.addEventListener('touchmove', () => askIf(true), options);
  scroller.addEventListener(
    'keydown',
    ({ key, shiftKey }) => askIf(shiftKey || UPWARD_KEYS.has(key)),
    options,
  );
  scroller.addEventListener('pointerdown', ({ target }) => (holdsScrollbar = target === scroller), options);
  for (const end of ['pointerup', 'pointercancel'])
    window.addEventListener(end, () => (holdsScrollbar = false), options);

  const settle = (): void => {
    if (--framesToSettle > 0) requestAnimationFrame(settle);
  };
  const changes = new MutationObserver(() => {
    if (framesToSettle === 0) requestAnimationFrame(settle);
    framesToSettle = SETTLING_FRAMES;
  });
  changes.observe(scroller, { subtree: true, childList: true, characterData: true, attributes: true });
  signal.addEventListener('abort', () => changes.disconnect());

  return {
    isReader: () => hasAskedToRise || holdsScrollbar || framesToSettle === 0,
    forgetInput: () => {
      hasAskedToRise = false;
    },
  };
}
