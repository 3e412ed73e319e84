import { type ReactElement, useMemo } from 'react';
import { Diff, Hunk, type HunkData, parseDiff } from 'react-diff-view';
import 'react-diff-view/style/index.css';
import { Clipped } from '../chat/messages/clipped.tsx';

const SHOWN_CHARS = 40_000;
/** The library's parser misreads headers with modes or quoted names, so it is given only the hunks. */
const PLAIN_HEADER = 'diff --git a/x b/x\nindex 0..0 100644\n--- a/x\n+++ b/x\n';

interface FileDiff {
  readonly path: string;
  /** The header's other lines, such as a change of mode. */
  readonly notes: string;
  readonly hunks: HunkData[];
}

function filesOf(diff: string): FileDiff[] {
  return diff.split(/\n(?=diff --git )/).map((section) => {
    const at = section.search(/\n@@ -[\d,]+ \+[\d,]+ @@/);
    const [title = '', ...header] = (at < 0 ? section : section.slice(0, at)).split('\n');
    const names = title.slice('diff --git '.length);
    return {
      path: /^a\/(.*) b\/\1$/.exec(names)?.[1] ?? names,
      notes: header.filter((line) => !/^(---|\+\+\+) |^$/.test(line)).join(', '),
      hunks: at < 0 ? [] : (parseDiff(PLAIN_HEADER + section.slice(at + 1))[0]?.hunks ?? []),
    };
  });
}

function Files({ diff }: { readonly diff: string }): ReactElement[] {
  const files = useMemo(() => filesOf(diff), [diff]);
  return files.map(({ path, notes, hunks }) => (
    <figure key={path} className="file-diff">
      <figcaption className="row">
        <code>{path}</code>
        <small>{notes}</small>
      </figcaption>
      {hunks.length > 0 && (
        <Diff viewType="unified" diffType="modify" hunks={hunks}>
          {(shown) => shown.map((hunk) => <Hunk key={hunk.content} hunk={hunk} />)}
        </Diff>
      )}
    </figure>
  ));
}

export function DiffView({ id, diff }: { readonly id: string; readonly diff: string }): ReactElement {
  return (
    <Clipped id={id} text={diff} chars={SHOWN_CHARS}>
      {(shown) => <Files diff={shown} />}
    </Clipped>
  );
}
