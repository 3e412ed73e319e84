export interface NewFile {
  /** Its name in the project, such as `src/app.ts`. `\` counts as `/`, and `..` is refused. */
  readonly path: string;
  /** Bytes are read as UTF-8 or UTF-16. */
  readonly content: string | Uint8Array;
  /** Your own mark of this version, such as an ETag. `files` gives it back, to save you reading the file again. */
  readonly stamp?: string | undefined;
}

export interface ProjectFile {
  readonly path: string;
  /** Of its text as UTF-8. */
  readonly bytes: number;
  readonly chunks: number;
  /** When its text last changed in the project. */
  readonly updatedAt: Date;
  readonly stamp?: string | undefined;
}

export interface SkippedFile<Reason extends string = 'binary' | 'encoding' | 'too-large'> {
  readonly path: string;
  readonly reason: Reason;
  /** The reason in words, without the path. */
  readonly message: string;
}

/** Paths, in the order given. */
export interface AddedFiles {
  readonly added: string[];
  readonly updated: string[];
  readonly unchanged: string[];
  /** An earlier version of a skipped file stays in the project. */
  readonly skipped: SkippedFile[];
}

export interface AddFilesOptions {
  /** A larger file is skipped. Default 4 MiB, and never more than `limits.itemBytes`. */
  readonly maxFileBytes?: number | undefined;
  /** Called after each commit, with the number of files dealt with so far and the last of them. */
  readonly onProgress?: ((progress: { readonly done: number; readonly path: string }) => void) | undefined;
  readonly signal?: AbortSignal | undefined;
}

export interface ProjectFiles {
  /** Adds or replaces files, committing in batches. If it throws, some may be in, each of them whole. */
  addFiles(files: Iterable<NewFile> | AsyncIterable<NewFile>, options?: AddFilesOptions): Promise<AddedFiles>;
  /** Resolves to the paths that were in the project. Their text stays in the store, for the packs that quote it. */
  removeFiles(paths: string | Iterable<string>): Promise<string[]>;
  /** Sorted by path. */
  files(): Promise<ProjectFile[]>;
  /** With `\n` line endings and no byte order mark. Throws `not_found`. */
  readFile(path: string): Promise<string>;
}
