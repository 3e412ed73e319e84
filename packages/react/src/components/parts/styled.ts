export interface Styled {
  /** Added to the component's own class. */
  readonly className?: string | undefined;
}

export const classes = (own: string, extra: string | undefined): string => (extra ? `${own} ${extra}` : own);

/** The value of a `data-…` attribute that is either there or not. */
export const flag = (isSet: boolean | undefined): '' | undefined => (isSet ? '' : undefined);
