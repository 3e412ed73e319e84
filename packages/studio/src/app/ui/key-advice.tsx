import { Fragment, type ReactElement } from 'react';
import { useSetup } from '../api/setup.ts';

/** Follows the word "set": which variables would give the Studio a model, and where. */
export function KeyAdvice(): ReactElement {
  const { missingKeys, warnings = [] } = useSetup();
  return (
    <>
      {missingKeys.map((name, index) => (
        <Fragment key={name}>
          {index > 0 && (index === missingKeys.length - 1 ? ' or ' : ', ')}
          <code>{name}</code>
        </Fragment>
      ))}{' '}
      in <code>.env</code>, and start the Studio again. {warnings.join(' ')}
    </>
  );
}
