import type { AddedEntries } from '@tierline/files/browser';
import type { ReactElement } from 'react';
import { Button } from '../ui/button.tsx';
import { formatCount, plural } from '../ui/format.ts';
import { InlineError } from '../ui/states.tsx';
import { useShown } from '../ui/use-shown.tsx';
import type { Upload } from './use-upload.ts';

function Outcome({ added, updated, unchanged, skipped, ignored }: AddedEntries): ReactElement {
  const counts = Object.entries({ added, updated, unchanged, skipped, ignored })
    .filter(([name, paths]) => paths.length > 0 || name === 'added')
    .map(([name, paths]) => `${formatCount(paths.length)} ${name}`);
  const [left, more] = useShown(
    [...skipped, ...ignored.map((path) => ({ path, message: 'git ignores it' }))],
    10,
  );
  return (
    <div className="notice upload-report" data-tone={skipped.length > 0 ? 'yellow' : 'green'}>
      <strong>{counts.join(', ')}</strong>
      {left.length > 0 && (
        <ul aria-label="Left out">
          {left.map(({ path, message }) => (
            <li key={path}>
              <code>{path}</code>: {message}
            </li>
          ))}
        </ul>
      )}
      {more}
    </div>
  );
}

export function UploadReport({ upload }: { readonly upload: Upload }): ReactElement {
  const { done, result, error, wasStopped, stop } = upload;
  return (
    <div role="status" className="upload-status">
      {done !== undefined && (
        <div className="notice row">
          <progress aria-label="Adding files" />
          Adding files…
          <span aria-live="off">{plural(done, 'file')} read</span>
          <Button onClick={stop}>Stop</Button>
        </div>
      )}
      {wasStopped && (
        <p className="notice">Stopped. The files that were already in stay, each of them whole.</p>
      )}
      {error && <InlineError error={error} />}
      {result && <Outcome {...result} />}
    </div>
  );
}
