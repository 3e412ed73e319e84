/** A file or folder that a page was given. */
export type FileEntry =
  | { readonly name: string; file(): Promise<Blob> }
  | { readonly name: string; children(): Promise<readonly FileEntry[]> };

// The parts of the DOM that are used, so that the package's types need none.
type ChosenFile = Blob & { readonly name: string; readonly webkitRelativePath?: string };
type Reading<Value> = (resolve: (value: Value) => void, reject: (error: unknown) => void) => void;

interface DroppedEntry {
  readonly name: string;
  readonly file?: Reading<Blob>;
  createReader?(): { readonly readEntries: Reading<DroppedEntry[]> };
}

interface Drop {
  readonly items: ArrayLike<{
    webkitGetAsEntry?(): DroppedEntry | null;
    getAsFile(): ChosenFile | null;
  }>;
}

const fileEntry = (file: ChosenFile): FileEntry => ({ name: file.name, file: async () => file });

function treeOf(
  files: readonly (readonly [names: string[], file: ChosenFile])[],
  depth: number,
): FileEntry[] {
  const entries: FileEntry[] = [];
  const folders = new Map<string, (typeof files)[number][]>();
  for (const placed of files) {
    const [names, file] = placed;
    const name = names[depth] ?? '';
    if (depth === names.length - 1) entries.push(fileEntry(file));
    else if (folders.has(name)) folders.get(name)?.push(placed);
    else folders.set(name, [placed]);
  }
  for (const [name, inside] of folders)
    entries.push({ name, children: async () => treeOf(inside, depth + 1) });
  return entries;
}

/** From the `files` of an `<input type="file">`, with or without `webkitdirectory`. */
export function entriesOfFiles(files: ArrayLike<ChosenFile>): FileEntry[] {
  const placed = Array.from(
    files,
    (file) => [(file.webkitRelativePath || file.name).split('/'), file] as const,
  );
  return treeOf(placed, 0);
}

function fromDropped(dropped: DroppedEntry): FileEntry {
  const { name } = dropped;
  const reader = dropped.createReader?.();
  if (!reader) return { name, file: () => new Promise((resolve, reject) => dropped.file?.(resolve, reject)) };
  const children = async (): Promise<FileEntry[]> => {
    const all: FileEntry[] = [];
    // A reader gives a folder in batches, and then an empty one.
    for (;;) {
      const batch = await new Promise<DroppedEntry[]>((resolve, reject) =>
        reader.readEntries(resolve, reject),
      );
      if (batch.length === 0) return all;
      all.push(...batch.map(fromDropped));
    }
  };
  return { name, children };
}

/** From a drop's `dataTransfer`. Call it in the event's handler: the browser empties it afterwards. */
export function entriesOfDrop({ items }: Drop): FileEntry[] {
  return Array.from(items).flatMap((item) => {
    const dropped = item.webkitGetAsEntry?.();
    if (dropped) return fromDropped(dropped);
    const file = item.getAsFile();
    return file ? fileEntry(file) : [];
  });
}
