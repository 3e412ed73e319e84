import type { Artifact } from '@tierline/agent';
import { useArtifacts, useContextStats } from '@tierline/react';
import { FileDiff, FileText, FolderOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { useSetup } from '../api/setup.ts';
import { hrefOf, navigate, useRoute } from '../shell/route.ts';
import { Button } from '../ui/button.tsx';
import { formatTime } from '../ui/format.ts';
import { Scroller } from '../ui/page.tsx';
import { EmptyState, ErrorState, LoadingState } from '../ui/states.tsx';
import { toastError } from '../ui/toasts.tsx';
import { ArtifactDetail } from './artifact-detail.tsx';
import './artifacts.css';

const SCOPES = [
  { label: 'This session', tab: undefined },
  { label: 'Whole project', tab: 'project' },
] as const;

function Entry({
  artifact,
  isCurrent,
}: {
  readonly artifact: Artifact;
  readonly isCurrent: boolean;
}): ReactElement {
  const { id, name, kind, version, status, createdAt } = artifact;
  const Icon = kind === 'patch' ? FileDiff : FileText;
  return (
    <li>
      <a
        href={hrefOf({ ...useRoute(), artifact: id })}
        aria-current={isCurrent || undefined}
        title={formatTime(createdAt)}
      >
        <Icon size={14} aria-hidden />
        <span className="truncate">{name}</span>{' '}
        <small>
          v{version}, {status}
        </small>
      </a>
    </li>
  );
}

function ProjectArtifacts({ project }: { readonly project: string }): ReactElement {
  const route = useRoute();
  const { workspace } = useSetup();
  const scope = route.tab === 'project' ? 'project' : 'session';
  const { artifacts, hasMore, loadMore, isLoading, error, reload } = useArtifacts({ scope });
  const id = route.artifact ?? artifacts[0]?.id;

  function detail(): ReactElement {
    if (isLoading) return <LoadingState />;
    if (id)
      return (
        <ArtifactDetail
          key={id}
          project={project}
          id={id}
          listed={artifacts.find((artifact) => artifact.id === id)}
        />
      );
    if (error) return <ErrorState error={error} onRetry={reload} />;
    return (
      <EmptyState icon={FileDiff} title={`No artifacts in this ${scope}`}>
        Ask the model to save a file or to propose a change. Nothing is written to disk until you apply it.
        {workspace === undefined && (
          <>
            {' '}
            For changes to a folder, start the Studio with <code>--workspace FOLDER</code>.
          </>
        )}
      </EmptyState>
    );
  }

  return (
    <div className="artifacts">
      <nav aria-label="Artifacts">
        <div className="row">
          {SCOPES.map(({ label, tab }) => (
            <Button
              key={label}
              variant="quiet"
              aria-pressed={scope === (tab ?? 'session')}
              onClick={() => navigate({ ...route, tab, artifact: undefined })}
            >
              {label}
            </Button>
          ))}
        </div>
        <ul>
          {artifacts.map((artifact) => (
            <Entry key={artifact.id} artifact={artifact} isCurrent={artifact.id === id} />
          ))}
        </ul>
        {hasMore && <Button onClick={() => loadMore().catch(toastError)}>Show older</Button>}
      </nav>
      <Scroller label="Artifact">{detail()}</Scroller>
    </div>
  );
}

export function ArtifactsScreen(): ReactElement {
  const { info, error, reload } = useContextStats();
  if (!info) return error ? <ErrorState error={error} onRetry={reload} /> : <LoadingState />;
  if (info.project !== undefined) return <ProjectArtifacts project={info.project} />;
  return (
    <EmptyState icon={FolderOpen} title="This session is in no project">
      Artifacts belong to a project. Give the session one in its settings, under the menu at the top right.
    </EmptyState>
  );
}
