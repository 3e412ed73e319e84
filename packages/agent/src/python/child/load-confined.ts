import type { ChildSettings, Pyodide } from './child-types.ts';

/** Loads pyodide, and then takes away what the permission model leaves: the network, signals, and the ways to Node. */
export async function loadConfined({ pyodideFolder }: ChildSettings): Promise<Pyodide> {
  if (process.permission?.has('child') !== false) throw new Error("Node's permission model is not in force.");
  const { constants } = process.getBuiltinModule('node:fs');
  const { Server, Socket } = process.getBuiltinModule('node:net');
  const load = process.getBuiltinModule('node:module').createRequire(`${pyodideFolder}/`);

  // Emscripten reads its file flags through this call, which the permission model refuses.
  Object.assign(process, { binding: () => ({ fs: constants }) });
  const pyodide: Pyodide = await load('./pyodide.js').loadPyodide({
    indexURL: pyodideFolder,
    jsglobals: Object.create(null),
    env: { HOME: '/tmp' },
  });

  const refuse = (): never => {
    throw new pyodide.FS.ErrnoError(pyodide.ERRNO_CODES.EACCES);
  };
  pyodide._module.SOCKFS.createSocket = refuse;
  Socket.prototype.connect = refuse;
  Server.prototype.listen = refuse;
  // A refusal by the permission model would be fatal to the interpreter. This way `os.system` just fails.
  Object.assign(process.getBuiltinModule('node:child_process'), { spawnSync: () => ({ status: 127 }) });
  delete pyodide.FS.filesystems.NODEFS;
  pyodide.unregisterJsModule('js');
  pyodide.unregisterJsModule('pyodide_js');

  for (const name of ['fetch', 'WebSocket', 'EventSource', 'require', 'module', 'exports']) {
    Reflect.deleteProperty(globalThis, name);
  }
  Object.defineProperty(globalThis, 'process', { value: { getuid: () => 0, umask: () => 0 } });
  return pyodide;
}
