import type { SavedTool } from '@tierline/agent';
import { Wrench } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { hrefOf } from '../shell/route.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { formatTime, plural } from '../ui/format.ts';
import { Loaded } from '../ui/loaded.tsx';
import { LongText } from '../ui/long-text.tsx';
import { Section } from '../ui/section.tsx';
import { EmptyState } from '../ui/states.tsx';
import { useShown } from '../ui/use-shown.tsx';
import { type ProjectProps, useProjectQuery } from './queries.ts';
import { RemoveButton } from './remove-button.tsx';

function History({
  tool: { version, uses, failures, createdAt },
}: {
  readonly tool: SavedTool;
}): ReactElement {
  return (
    <p className="facts">
      <span>Version {version}</span>
      <span>{plural(uses, 'use')}</span>
      <span>{plural(failures, 'failure')}</span>
      <span>{formatTime(createdAt)}</span>
    </p>
  );
}

function Versions({ versions }: { readonly versions: readonly SavedTool[] }): ReactElement {
  const [wanted, setWanted] = useState<number>();
  const tool = versions.find(({ version }) => version === wanted) ?? versions.at(-1);
  if (!tool) return <p className="muted">This tool has been removed.</p>;
  const { provenance: from } = tool;
  return (
    <div className="stack">
      <div className="spread">
        <div>
          <p dir="auto">{tool.description}</p>
          <History tool={tool} />
        </div>
        <select
          aria-label="Version"
          value={tool.version}
          onChange={({ target }) => setWanted(Number(target.value))}
        >
          {versions.toReversed().map(({ version }) => (
            <option key={version} value={version}>
              Version {version}
            </option>
          ))}
        </select>
        <CopyButton text={tool.code} label="Copy the code" />
      </div>
      <LongText label="Code" text={tool.code} />
      <details>
        <summary>Arguments</summary>
        <LongText label="Schema of the arguments" text={JSON.stringify(tool.inputSchema, null, 2)} />
      </details>
      {from && (
        <a
          href={hrefOf({ screen: 'inspect', session: from.sessionId, agent: from.agent, pack: from.packId })}
        >
          The request for which {from.model} wrote it
        </a>
      )}
    </div>
  );
}

function Tool({ project, name }: ProjectProps & { readonly name: string }): ReactElement {
  const query = useProjectQuery(project, `tool ${name}`, () => project.savedTools.versions(name));
  return <Loaded query={query}>{(versions) => <Versions versions={versions} />}</Loaded>;
}

export function ToolsTab({ project }: ProjectProps): ReactElement {
  const query = useProjectQuery(project, 'tools', project.savedTools.list);
  const [shown, more] = useShown(query.data ?? []);
  const [opened, setOpened] = useState<string>();
  return (
    <Section
      title="Saved tools"
      note="Python that a model wrote and kept, for any session of the project to call."
    >
      <Loaded query={query}>
        {() =>
          shown.length === 0 ? (
            <EmptyState icon={Wrench} title="No saved tools yet">
              In a chat that can run Python, ask the model to save a script as a tool.
            </EmptyState>
          ) : (
            <ul className="entries" aria-label="Saved tools">
              {shown.map((tool) => (
                <li key={tool.name} className="spread">
                  <div>
                    <button type="button" className="link-button" onClick={() => setOpened(tool.name)}>
                      <code>{tool.name}</code>
                    </button>
                    <p dir="auto">{tool.description}</p>
                    <History tool={tool} />
                  </div>
                  <RemoveButton
                    name={tool.name}
                    remove={() => project.savedTools.remove(tool.name)}
                    onRemoved={query.refetch}
                  >
                    All of its versions go, and no session can call it again.
                  </RemoveButton>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {more}
      {opened !== undefined && (
        <Dialog title={opened} shape="large" onClose={() => setOpened(undefined)}>
          <Tool project={project} name={opened} />
        </Dialog>
      )}
    </Section>
  );
}
