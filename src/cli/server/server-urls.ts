import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { reachOf } from '../../net/peerjs/reach.ts';

/** Adapters of containers, virtual machines and tunnels, which a friend on the same Wi-Fi cannot reach. */
const VIRTUAL_ADAPTER =
  /^(docker|br-|veth|virbr|vmnet|vmware|vbox|virtualbox|bridge|utun|tun|tap|wg|tailscale|zt)/i;

/** This machine's IPv4 addresses, the likeliest to be its LAN first. */
export function lanAddresses(adapters = networkInterfaces()): string[] {
  return Object.entries(adapters)
    .sort(([a], [b]) => Number(VIRTUAL_ADAPTER.test(a)) - Number(VIRTUAL_ADAPTER.test(b)))
    .flatMap(([, addresses]) => addresses ?? [])
    .filter(
      ({ family, internal, address }) => family === 'IPv4' && !internal && !address.startsWith('169.254.'),
    )
    .map(({ address }) => address);
}

/** Where a listening server is reached from this machine, and from others if it can be. */
export function serverUrls(server: Server): { local: string; lan: string[] } {
  const { address, port } = server.address() as AddressInfo;
  const urlOf = (host: string) => `http://${host.includes(':') ? `[${host}]` : host}:${port}/`;
  if (address === '::' || address === '0.0.0.0')
    return { local: urlOf('localhost'), lan: lanAddresses().map(urlOf) };
  const local = urlOf(address);
  return { local, lan: reachOf(local) === 'computer' ? [] : [local] };
}
