import { useQuery } from '@tanstack/react-query';
import type { ProjectFile } from '@tierline/core';
import { entriesOfFiles } from '@tierline/files/browser';
import { FilePlus, Files, FolderPlus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Dialog } from '../ui/dialog.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { formatBytes, formatCount, formatTime, plural } from '../ui/format.ts';
import { Loaded } from '../ui/loaded.tsx';
import { LongText } from '../ui/long-text.tsx';
import { Section } from '../ui/section.tsx';
import { EmptyState } from '../ui/states.tsx';
import { useShown } from '../ui/use-shown.tsx';
import { type ProjectProps, useProjectQuery } from './queries.ts';
import { RemoveButton } from './remove-button.tsx';
import { UploadReport } from './upload-report.tsx';
import type { Upload } from './use-upload.ts';

/** The copies that make artifacts and saved tools searchable. Each is managed on its own screen. */
const SEARCH_COPY = /^\.tierline\/(?:artifacts|tools)\//;

function FileText({ project, path }: ProjectProps & { readonly path: string }): ReactElement {
  const query = useQuery({
    queryKey: ['file', project.id, path],
    queryFn: () => project.readFile(path),
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {(text) =>
        text ? <LongText label="Its text" text={text} /> : <p className="muted">The file is empty.</p>
      }
    </Loaded>
  );
}

interface FileTableProps extends ProjectProps {
  readonly files: readonly ProjectFile[];
  readonly onChange: () => Promise<unknown>;
}

function FileTable({ project, files, onChange }: FileTableProps): ReactElement {
  const [filter, setFilter] = useState('');
  const [opened, setOpened] = useState<string>();
  const wanted = filter.trim().toLowerCase();
  const [shown, more] = useShown(files.filter(({ path }) => path.toLowerCase().includes(wanted)));
  return (
    <>
      <input
        type="search"
        aria-label="Filter files"
        placeholder={`Filter ${plural(files.length, 'file')} by path`}
        value={filter}
        onChange={({ target }) => setFilter(target.value)}
      />
      <table className="table file-table" aria-label="Files">
        <thead>
          <tr>
            <th>Path</th>
            <th className="number">Size</th>
            <th className="number optional">Chunks</th>
            <th className="number optional">Changed</th>
            <th>
              <span className="visually-hidden">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ path, bytes, chunks, updatedAt }) => (
            <tr key={path}>
              <td>
                <button type="button" className="link-button" onClick={() => setOpened(path)}>
                  {path}
                </button>
              </td>
              <td className="number">{formatBytes(bytes)}</td>
              <td className="number optional">{formatCount(chunks)}</td>
              <td className="number optional muted">{formatTime(updatedAt)}</td>
              <td>
                <RemoveButton name={path} remove={() => project.removeFiles(path)} onRemoved={onChange}>
                  It leaves search and recall. Its text stays in the database, for the requests that quoted
                  it.
                </RemoveButton>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length === 0 && <p className="muted">No path holds that.</p>}
      {more}
      {opened !== undefined && (
        <Dialog title={opened} shape="large" onClose={() => setOpened(undefined)}>
          <FileText project={project} path={opened} />
        </Dialog>
      )}
    </>
  );
}

export function FilesTab({ project, upload }: ProjectProps & { readonly upload: Upload }): ReactElement {
  const query = useProjectQuery(project, 'files', async () =>
    (await project.files()).filter(({ path }) => !SEARCH_COPY.test(path)),
  );
  const add = (files: File[]): void => upload.add(entriesOfFiles(files));
  const actions = (
    <>
      <FileButton icon={FilePlus} chooses="files" onFiles={add}>
        Add files
      </FileButton>
      <FileButton icon={FolderPlus} chooses="folder" onFiles={add}>
        Add a folder
      </FileButton>
    </>
  );
  return (
    <Section title="Files" note="A request gets only the passages that bear on it." actions={actions}>
      <UploadReport upload={upload} />
      <Loaded query={query}>
        {(files) =>
          files.length > 0 ? (
            <FileTable project={project} files={files} onChange={query.refetch} />
          ) : (
            <EmptyState icon={Files} title="No files yet">
              Drop files or folders on this page. Binaries, secrets and what git ignores are left out.
            </EmptyState>
          )
        }
      </Loaded>
    </Section>
  );
}
