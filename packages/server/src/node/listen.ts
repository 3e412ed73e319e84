import { once } from 'node:events';
import { createServer, IncomingMessage } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { TierlineError } from '@tierline/core';
import { servicesOf, type TierlineServer } from '../server.ts';
import { webSocketUpgrade } from './web-socket.ts';

const DEFAULT_GRACE_MS = 10_000;
const IDLE_CHECK_MS = 50;
/** For the last frame of a run to reach its client. */
const LAST_FRAME_MS = 500;
/** Longer than load balancers keep an idle connection, so that they never use one that is closing. */
const KEEP_ALIVE_MS = 65_000;
/** For the clients of a node that has died, which all come at once. */
const BACKLOG = 4096;

export interface ListenOptions {
  /** Default 0: any free one. */
  readonly port?: number | undefined;
  /** Default: loopback. */
  readonly host?: string | undefined;
  /** How long `close` waits for requests in flight, or until its runs have stopped if that is later. Default 10,000. */
  readonly graceMs?: number | undefined;
}

export interface Listener {
  readonly url: string;
  /** Ends live connections, finishes requests in flight, and closes the server with its store. Safe to call twice. */
  close(): Promise<void>;
}

/** Node hands every request with an `Upgrade` header to the `upgrade` listener, and some HTTP clients offer h2c with each. */
class WebSocketOrPlain extends IncomingMessage {
  declare private asksUpgrade: boolean;

  get upgrade(): boolean {
    return this.asksUpgrade && this.headers.upgrade?.toLowerCase() === 'websocket';
  }

  set upgrade(asks: boolean) {
    this.asksUpgrade = asks;
  }
}

function cannotListen(host: string, port: number, cause: unknown): TierlineError {
  const { code } = cause as NodeJS.ErrnoException;
  const reasons: Record<string, string> = {
    EADDRINUSE: 'the port is in use',
    EACCES: 'this user may not use the port',
    ERR_SOCKET_BAD_PORT: 'a port is a whole number from 0 to 65535',
  };
  const path = code !== undefined && code in reasons ? 'port' : 'host';
  return new TierlineError(
    'invalid_option',
    `Cannot listen on ${host}:${port}: ${reasons[code ?? ''] ?? `this machine has no such address (${code})`}.`,
    {
      fix: `Choose another ${path}.`,
      facts: { path },
      cause,
    },
  );
}

/** Serves HTTP and WebSocket on Node. */
export async function listen(server: TierlineServer, options: ListenOptions = {}): Promise<Listener> {
  const { port = 0, host = '127.0.0.1', graceMs = DEFAULT_GRACE_MS } = options;
  const http = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS, IncomingMessage: WebSocketOrPlain },
    getRequestListener(server.fetch, { overrideGlobalObjects: false }),
  );
  const sockets = new Set<Socket>();
  http.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  http.on('upgrade', webSocketUpgrade(server));
  try {
    await once(http.listen({ port, host, backlog: BACKLOG }), 'listening');
  } catch (cause) {
    throw cannotListen(host, port, cause);
  }

  const close = async (): Promise<void> => {
    const ended = once(http.close(), 'close');
    const services = servicesOf(server);
    services?.live.close();
    // A run's stream ends only with the run. `server.close` waits for this too, and logs its failure.
    const wait = (ms: number): Promise<void> => sleep(ms, undefined, { ref: false });
    const runsEnded = Promise.allSettled([services?.kit.close()]).then(() => wait(LAST_FRAME_MS));
    const idle = setInterval(() => {
      http.closeIdleConnections();
      // Node does not count a connection as idle before its first request.
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    }, IDLE_CHECK_MS);
    await Promise.race([ended, Promise.all([wait(graceMs), runsEnded])]);
    for (const socket of sockets) socket.destroy();
    await ended;
    clearInterval(idle);
    await server.close();
  };
  let closed: Promise<void> | undefined;
  const address = http.address() as AddressInfo;
  return {
    url: `http://${address.family === 'IPv6' ? `[${address.address}]` : address.address}:${address.port}`,
    close() {
      closed ??= close();
      return closed;
    },
  };
}
