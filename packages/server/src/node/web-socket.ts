import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { HttpError } from '../http/errors.ts';
import { errorResponse } from '../http/responses.ts';
import { dataIn } from '../live/frames.ts';
import type { TierlineServer } from '../server.ts';

const PROTOCOL = 'tierline';
/** A browser can set no header on a WebSocket but this one, and a token in the URL would reach access logs. */
const TOKEN_PREFIX = 'bearer.';
const GOING_AWAY = 1001;
/** Clients send nothing. */
const MOST_BYTES_IN = 1024;

export type UpgradeHandler = (request: IncomingMessage, socket: Duplex, head: Buffer) => void;

/** The same request without the upgrade, so that it meets the same checks as Server-Sent Events. */
function asPlainRequest({ url = '', headers: given }: IncomingMessage, signal: AbortSignal): Request {
  const headers = new Headers();
  for (const [name, value] of Object.entries(given)) {
    if (value !== undefined && !/^(connection|upgrade|sec-websocket-.*)$/.test(name))
      headers.set(name, String(value));
  }
  const offered = given['sec-websocket-protocol']?.split(',').map((protocol) => protocol.trim());
  const token = offered?.find((protocol) => protocol.startsWith(TOKEN_PREFIX))?.slice(TOKEN_PREFIX.length);
  if (token !== undefined) {
    headers.set('authorization', `Bearer ${token}`);
    // Any site's page can offer a token, and its browser would add the user's cookies.
    headers.delete('cookie');
  }
  return new Request(`http://${given.host ?? 'localhost'}${url}`, { headers, signal });
}

async function refuse(socket: Duplex, response: Response): Promise<void> {
  const body = await response.text();
  const fields = [...response.headers, ['content-length', Buffer.byteLength(body)], ['connection', 'close']];
  const lines = [
    `HTTP/1.1 ${response.status} ${STATUS_CODES[response.status]}`,
    ...fields.map((field) => field.join(': ')),
  ];
  socket.end(`${lines.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}

/** Each frame is written out before the next is read, so a slow client holds the stream back. */
async function relay(events: ReadableStream<Uint8Array>, socket: WebSocket): Promise<void> {
  const written = (write: (done: (error?: Error) => void) => void): Promise<void> =>
    new Promise((resolve, reject) => write((error) => (error ? reject(error) : resolve())));
  const decoder = new TextDecoder();
  for await (const chunk of events as unknown as AsyncIterable<Uint8Array>) {
    // The hub gives whole events.
    const frames = dataIn(decoder.decode(chunk));
    if (frames.length === 0) await written((done) => socket.ping(undefined, undefined, done));
    for (const frame of frames) await written((done) => socket.send(frame, done));
  }
  socket.close(GOING_AWAY);
}

/** Serves live events over WebSocket on a Node server of your own: `httpServer.on('upgrade', webSocketUpgrade(server))`. */
export function webSocketUpgrade({ fetch }: Pick<TierlineServer, 'fetch'>): UpgradeHandler {
  const sockets = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: MOST_BYTES_IN,
    handleProtocols: (offered) => (offered.has(PROTOCOL) ? PROTOCOL : false),
  });
  const upgrade = async (request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> => {
    const gone = new AbortController();
    socket.on('close', () => gone.abort());
    if (!/^\/[^?]*\/events(\?|$)/.test(request.url ?? '')) {
      return refuse(
        socket,
        errorResponse(
          new HttpError('not_found', 'There is no WebSocket here.', {
            fix: "Connect to a session's /events.",
          }),
        ),
      );
    }
    const response = await fetch(asPlainRequest(request, gone.signal));
    const { body, headers } = response;
    if (!body || headers.get('content-type') !== 'text/event-stream') return refuse(socket, response);
    sockets.handleUpgrade(request, socket, head, (client) => {
      // A connection that fails is the client's to make again.
      const drop = (): void => client.terminate();
      relay(body, client.on('error', drop)).catch(drop);
    });
  };
  return (request: IncomingMessage, socket: Duplex, head: Buffer): void => {
    const drop = (): void => void socket.destroy();
    upgrade(request, socket.on('error', drop), head).catch(drop);
  };
}
