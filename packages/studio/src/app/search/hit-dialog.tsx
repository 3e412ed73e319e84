import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Found } from '../../wire.ts';
import { client } from '../api/client.ts';
import { hrefOf, type Route, sessionRoute } from '../shell/route.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { LongText } from '../ui/long-text.tsx';
import { rangeOfLines, type TextRange } from '../ui/text-ranges.ts';
import { Highlight } from './highlight.tsx';

async function wholeText({ kind, id, title, text, session, project = '' }: Found): Promise<string> {
  const at = session && client.session(session.id, { agent: session.agent });
  switch (kind) {
    case 'message':
      return (await at?.item(id))?.text ?? text;
    case 'summary':
      return (await at?.compactions())?.find((compaction) => compaction.id === id)?.summary ?? text;
    case 'memory':
      return (
        (await (at ?? client.project(project)).memories.list()).find((memory) => memory.id === id)?.text ??
        text
      );
    case 'file':
      return client.project(project).readFile(title);
    case 'tool':
      return (await client.project(project).savedTools.get(title)).code;
    case 'artifact': {
      const { artifacts } = client.project(project);
      if (!(await artifacts.get(id)).isText) return 'This artifact is not text.';
      return new TextDecoder().decode(await artifacts.read(id));
    }
    case 'session':
      return text;
  }
}

function passageIn(whole: string, { text, lines }: Found): TextRange | undefined {
  if (lines) return rangeOfLines(whole, lines);
  const start = whole.indexOf(text);
  return start < 0 ? undefined : [start, start + text.length];
}

/** Where a hit lives. */
export function homeOf({ kind, id, session, project }: Found): readonly [label: string, route: Route] {
  if (session && kind === 'artifact')
    return ['Show among the artifacts', { ...sessionRoute('artifacts', session), artifact: id }];
  if (session && kind === 'message')
    return ['Show in the chat', { ...sessionRoute('chat', session), item: id }];
  if (session)
    return ['Open the session', sessionRoute(kind === 'summary' ? 'checkpoints' : 'chat', session)];
  const tab = { file: 'files', memory: 'memories', tool: 'tools' }[kind as string];
  return ['Open the project', { screen: 'project', project, tab }];
}

interface HitDialogProps {
  readonly hit: Found;
  readonly words: readonly string[];
  readonly onClose: () => void;
}

export function HitDialog({ hit, words, onClose }: HitDialogProps): ReactElement {
  const query = useQuery({ queryKey: ['hit', hit], queryFn: () => wholeText(hit), gcTime: 0 });
  const [label, route] = homeOf(hit);
  return (
    <Dialog title={hit.title} shape="large" onClose={onClose}>
      <div className="stack hit-text">
        <Loaded query={query}>
          {(text) => (
            <LongText
              label="In full"
              text={text}
              passage={passageIn(text, hit)}
              renderPassage={(passage) => <Highlight text={passage} words={words} />}
            />
          )}
        </Loaded>
        <footer className="row end">
          {query.data !== undefined && <CopyButton text={query.data} />}
          <a className="button" href={hrefOf(route)}>
            {label}
          </a>
        </footer>
      </div>
    </Dialog>
  );
}
