/** Where the hooks read from. Only `localSource` and `remoteSource` make one, and its other fields are private. */
export interface Source {
  readonly kind: 'local' | 'remote';
}
