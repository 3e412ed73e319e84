const KEPT_MS = 60_000;

export function download(name: string, parts: BlobPart[]): void {
  // A blob has this origin, so its type must never be one that a browser runs.
  const href = URL.createObjectURL(new Blob(parts, { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

type ExportFormat = 'json' | 'markdown';

/** For a session or a project. */
export async function downloadExport(
  name: string,
  source: { export(options: { format: ExportFormat }): AsyncIterable<string> },
  format: ExportFormat,
): Promise<void> {
  const parts: string[] = [];
  for await (const part of source.export({ format })) parts.push(part);
  download(`${name}.${format === 'json' ? 'json' : 'md'}`, parts);
}
