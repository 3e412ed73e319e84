import { execFile, execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../../scripts/process.js';
import { PNPM } from '../tarballs.ts';

export type Manager = 'npm' | 'pnpm';

export const MANAGERS: readonly Manager[] = ['npm', 'pnpm'];

export const INSTALL_MS = 20 * 60_000;

const DRIVER = join(root, 'node_modules/better-sqlite3');
const DRIVER_VERSION: string = JSON.parse(readFileSync(join(DRIVER, 'package.json'), 'utf8')).version;
/** A newer driver in the registry would not take the binary on offer. */
const overrides = { 'better-sqlite3': DRIVER_VERSION };

/** Without what `npm test` adds, which would lead back to the checkout. */
function userEnvironment(): NodeJS.ProcessEnv {
  const added =
    /^(NODE_PATH|NODE_ENV|INIT_CWD|TIERLINE_|VITEST|npm_(?!config_)|npm_config_(local_prefix|user_agent))/;
  const path = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.startsWith(root));
  const kept = Object.entries(process.env).filter(([name]) => !added.test(name));
  return { ...Object.fromEntries(kept), PATH: path.join(delimiter) };
}

/** Offers the checkout's better-sqlite3 binary to its installer, which else may compile for minutes each time. */
function offerSqliteBinary(folder: string): NodeJS.ProcessEnv {
  const name = `better-sqlite3-v${DRIVER_VERSION}-node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  execFileSync('tar', [
    '-czf',
    join(folder, `${name}.tar.gz`),
    '-C',
    DRIVER,
    'build/Release/better_sqlite3.node',
  ]);
  return { npm_config_better_sqlite3_local_prebuilds: folder };
}

/** A stranger's empty project, outside the checkout. */
export class Project {
  readonly #parent = mkdtempSync(join(tmpdir(), 'tierline-install-'));
  readonly folder = join(this.#parent, 'app');
  readonly env = { ...userEnvironment(), ...offerSqliteBinary(this.#parent) };

  constructor(private readonly manager: Manager) {
    this.write('package.json', JSON.stringify({ name: 'app', private: true, overrides }));
  }

  write(file: string, text: string): void {
    mkdirSync(dirname(join(this.folder, file)), { recursive: true });
    writeFileSync(join(this.folder, file), text);
  }

  /** Gives standard output, and throws with all output at a failure. */
  async run([command, ...args]: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
    const options = { cwd: this.folder, env: { ...this.env, ...env }, maxBuffer: 2 ** 26 };
    const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
    return stdout;
  }

  /** `own` has the tarball or URL of each of Tierline's packages, by name. */
  async install(own: Record<string, string>, others: readonly string[] = []): Promise<void> {
    const wanted = [...Object.values(own), ...others];
    if (this.manager === 'npm') return void (await this.run(['npm', 'install', '--no-audit', ...wanted]));
    const scoped = Object.entries(own).filter(([name]) => name.startsWith('@'));
    const fromGit = Object.entries(own).filter(([, source]) => source.startsWith('git+'));
    const settings = {
      // pnpm runs only the install scripts that it is told to, and wants a git dependency named with its commit.
      onlyBuiltDependencies: ['better-sqlite3', ...fromGit.map(([name, url]) => `${name}@${url}`)],
      // It would look in the registry for what one tarball needs of another.
      overrides: {
        ...overrides,
        ...Object.fromEntries(scoped.map(([name, tarball]) => [name, `file:${tarball}`])),
      },
    };
    this.write('pnpm-workspace.yaml', JSON.stringify(settings));
    await this.run([...PNPM, 'add', ...wanted]);
  }

  bin(name: string): string {
    return join(this.folder, 'node_modules/.bin', name);
  }

  /** The name of every package that was installed, at any depth. */
  installed(): Set<string> {
    const names = new Set<string>();
    const visit = (folder: string, scope = ''): void => {
      for (const entry of existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []) {
        if (!entry.isDirectory()) continue;
        const path = join(folder, entry.name);
        if (basename(folder) === '.pnpm') visit(join(path, 'node_modules'));
        else if (entry.name === '.pnpm') visit(path);
        else if (entry.name.startsWith('@')) visit(path, `${entry.name}/`);
        else {
          names.add(scope + entry.name);
          visit(join(path, 'node_modules'));
        }
      }
    };
    visit(join(this.folder, 'node_modules'));
    return names;
  }

  remove(): void {
    rmSync(this.#parent, { recursive: true });
  }
}
