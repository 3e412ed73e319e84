import type { FRAME, Frame } from '../protocol.ts';

export interface ChildSettings {
  readonly pyodideFolder: string;
  readonly outputBytes: number;
  readonly scratchBytes: number;
  readonly driver: string;
  readonly headerBytes: number;
  readonly kinds: typeof FRAME;
}

export interface Channel {
  send(kind: keyof typeof FRAME, payload: string | Uint8Array): void;
  /** Blocks until the host sends a frame. */
  receive(): Frame;
  /** Undefined when the host has no answer. */
  ask(kind: 'list' | 'read', payload: string): Buffer | undefined;
}

// The parts of Emscripten's file system that are used here. Pyodide's own types leave most of them out.
export interface FsNode {
  readonly id: number;
  readonly name: string;
  readonly parent: FsNode;
  mode: number;
  usedBytes?: number;
  contents?: Int8Array | Uint8Array | Record<string, FsNode>;
  node_ops: Operations;
  stream_ops: Operations;
}

export interface FsStream {
  readonly node: FsNode;
  readonly position: number;
  readonly shared: { content?: Uint8Array };
}

export type Operations = Record<string, (...args: never[]) => unknown>;

export interface FileSystem {
  readonly ErrnoError: new (errno: number) => Error;
  readonly streams: readonly (FsStream | null)[];
  readonly filesystems: {
    NODEFS?: unknown;
    readonly MEMFS: { readonly ops_table: Record<'dir' | 'file', Record<'node' | 'stream', Operations>> };
  };
  createNode(parent: FsNode | null, name: string, mode: number, device: number): FsNode;
  lookupPath(path: string): { readonly node: FsNode };
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  mkdir(path: string): void;
  rmdir(path: string): void;
  unlink(path: string): void;
  mount(type: { mount(): FsNode }, options: object, path: string): void;
  unmount(path: string): void;
}

export interface Pyodide {
  readonly FS: FileSystem;
  readonly ERRNO_CODES: Readonly<Record<'EACCES' | 'EINVAL' | 'ENOENT' | 'ENOSPC' | 'EROFS', number>>;
  readonly _module: { readonly SOCKFS: { createSocket(): unknown } };
  runPython(code: string, options: { readonly filename: string }): unknown;
  unregisterJsModule(name: string): void;
  setStdin(options: { stdin(): null }): void;
  setStdout(options: { write(bytes: Uint8Array): number }): void;
  setStderr(options: { write(bytes: Uint8Array): number }): void;
}
