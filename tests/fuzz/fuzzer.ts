import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import type { Order, Report } from './child.ts';

export interface Caps {
  readonly heapMib: number;
  /** For one input. It is there to end a hang, and says nothing about speed. */
  readonly silenceMs: number;
}

export interface Findings {
  taken: number;
  refused: number;
  readonly faults: string[];
}

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const KEPT_STDERR_CHARS = 20_000;

/** Runs parsers in a process of their own, and starts another when one of them has ended it. */
export class Fuzzer {
  private child: ChildProcess | undefined;
  private stderr = '';

  /** `module` exports `parsers`. */
  constructor(
    private readonly module: URL,
    private readonly caps: Caps,
  ) {}

  async run(order: Order): Promise<Findings> {
    const child = this.child ?? (await this.start());
    const findings: Findings = { taken: 0, refused: 0, faults: [] };
    let trying = 'making the samples';
    let hasHung = false;
    const guard = setTimeout(() => {
      hasHung = child.kill('SIGKILL');
    }, this.caps.silenceMs);
    await new Promise<void>((finish) => {
      child.on('message', (report: Report) => {
        guard.refresh();
        if (typeof report === 'string') finish();
        else if ('trying' in report) trying = report.trying;
        else if (typeof report.outcome === 'string') findings[report.outcome]++;
        else findings.faults.push(`${report.outcome.fault}\nAt ${trying}`);
      });
      child.on('close', () => {
        this.child = undefined;
        findings.faults.push(`${hasHung ? 'It hung.' : this.causeOfDeath()}\nAt ${trying}`);
        finish();
      });
      child.send(order);
    });
    clearTimeout(guard);
    child.removeAllListeners('message').removeAllListeners('close');
    return findings;
  }

  async stop(): Promise<void> {
    if (this.child?.kill('SIGKILL')) await once(this.child, 'close');
    this.child = undefined;
  }

  private async start(): Promise<ChildProcess> {
    const child = fork(new URL('child.ts', import.meta.url), [this.module.href], {
      cwd: ROOT,
      execArgv: ['--import', 'tsx', `--max-old-space-size=${this.caps.heapMib}`],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.stderr = '';
    child.stderr?.on('data', (chunk) => {
      this.stderr = (this.stderr + chunk).slice(-KEPT_STDERR_CHARS);
    });
    const [first] = await Promise.race([once(child, 'message'), once(child, 'close')]);
    if (first !== 'ready') throw new Error(this.causeOfDeath());
    this.child = child;
    return child;
  }

  private causeOfDeath(): string {
    return /out of memory/.test(this.stderr) ? 'It ran out of memory.' : `Its process died.\n${this.stderr}`;
  }
}
