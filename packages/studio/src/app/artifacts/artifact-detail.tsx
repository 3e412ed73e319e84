import { useQuery } from '@tanstack/react-query';
import type { Artifact, Provenance } from '@tierline/agent';
import { ArtifactDiff } from '@tierline/react';
import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { client } from '../api/client.ts';
import { useSetup } from '../api/setup.ts';
import { navigate, useRoute } from '../shell/route.ts';
import { Button } from '../ui/button.tsx';
import { download } from '../ui/download.ts';
import { formatBytes } from '../ui/format.ts';
import { ErrorState, LoadingState } from '../ui/states.tsx';
import { toastError } from '../ui/toasts.tsx';
import { DiffView } from './diff-view.tsx';

function WhatApplyDoes(): ReactElement {
  const { workspace, gate } = useSetup();
  if (workspace === undefined) {
    return (
      <p className="notice" data-tone="yellow">
        There is no workspace, so this can be read and downloaded, but not tested or applied. Start the Studio
        with <code>--workspace FOLDER</code>.
      </p>
    );
  }
  if (gate === undefined) {
    return (
      <p className="notice" data-tone="yellow">
        There is no test gate, so Apply writes to <code>{workspace}</code> untested. Start the Studio with{' '}
        <code>--test COMMAND</code> to have one.
      </p>
    );
  }
  return (
    <p className="notice">
      Apply runs <code>{gate}</code> on a copy, and writes to <code>{workspace}</code> only if it passes. That
      runs the model's code with your rights, so read the change first.
    </p>
  );
}

function openPack({ sessionId, agent, packId }: Provenance): void {
  navigate({ screen: 'inspect', session: sessionId, agent, pack: packId });
}

interface ArtifactDetailProps {
  readonly project: string;
  readonly id: string;
  /** The list's copy, which follows the session. An address may name one that the list does not have. */
  readonly listed: Artifact | undefined;
}

export function ArtifactDetail({ project, id, listed }: ArtifactDetailProps): ReactElement {
  const route = useRoute();
  const { artifacts } = client.project(project);
  const read = useQuery({
    queryKey: ['artifact', project, id],
    queryFn: () => artifacts.get(id),
    enabled: !listed,
    gcTime: 0,
  });
  const artifact = listed ?? read.data;
  const { data: versions = [] } = useQuery({
    queryKey: ['artifact-versions', project, artifact?.name, artifact?.status],
    queryFn: () => artifacts.versions(artifact?.name ?? ''),
    enabled: artifact !== undefined,
  });
  if (!artifact)
    return read.error ? <ErrorState error={read.error} onRetry={read.refetch} /> : <LoadingState />;

  const { name, kind, bytes } = artifact;
  const fileName = `${name.split('/').at(-1)}${kind === 'patch' ? '.patch' : ''}`;
  const save = async (): Promise<void> => download(fileName, [new Uint8Array(await artifacts.read(id))]);
  return (
    <>
      <div className="row end">
        {versions.length > 1 && (
          <select
            aria-label="Version"
            value={id}
            onChange={({ target }) => navigate({ ...route, artifact: target.value })}
          >
            {versions.map((each) => (
              <option key={each.id} value={each.id}>
                Version {each.version}, {each.status}
              </option>
            ))}
          </select>
        )}
        <Button icon={Download} title={formatBytes(bytes)} onClick={() => save().catch(toastError)}>
          Download
        </Button>
      </div>
      <ArtifactDiff
        artifact={artifact}
        renderDiff={(diff) => <DiffView id={id} diff={diff} />}
        onOpenPack={openPack}
      />
      <WhatApplyDoes />
    </>
  );
}
