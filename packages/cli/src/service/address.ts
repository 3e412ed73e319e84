import { BlockList, isIPv6 } from 'node:net';
import { InvalidArgumentError } from 'commander';

const LAST_PORT = 65_535;

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= LAST_PORT) return Number(text);
  throw new InvalidArgumentError(`Give a number up to ${LAST_PORT}, or 0 for any free port.`);
}

/** No name but localhost counts, since DNS may answer anything. */
export function isLoopback(host: string): boolean {
  const loopback = new BlockList();
  loopback.addSubnet('127.0.0.0', 8);
  loopback.addAddress('::1', 'ipv6');
  return host.toLowerCase() === 'localhost' || loopback.check(host, isIPv6(host) ? 'ipv6' : 'ipv4');
}
