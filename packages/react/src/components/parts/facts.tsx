import { Children, Fragment, type ReactElement, type ReactNode } from 'react';

/** Short facts on one line, with dots between them. */
export function Facts({ children }: { readonly children: ReactNode }): ReactElement {
  return (
    <span className="tl-facts">
      {Children.toArray(children).map((fact, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a fact is known only by its place.
        <Fragment key={index}>
          {index > 0 && ' · '}
          {fact}
        </Fragment>
      ))}
    </span>
  );
}

/** Names and their values. One without a value is left out. */
export function Terms({ terms }: { readonly terms: Readonly<Record<string, ReactNode>> }): ReactElement {
  return (
    <dl className="tl-terms">
      {Object.entries(terms).map(
        ([name, value]) =>
          value !== undefined && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
