import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type NetworkInterfaceInfo, networkInterfaces } from 'node:os';
import { reachOf } from './reach.ts';

/** Adapters of containers, virtual machines and VPNs, which a friend on the same Wi-Fi cannot reach. */
const VIRTUAL_NAME =
  /^(docker|br-|veth|virbr|vmnet|vbox|bridge|utun|tun|tap|wg|zt|ppp|ham)|vpn|virtual|vmware|hamachi|radmin|nordlynx|wireguard|tailscale|zerotier|warp/i;
/** Windows may call any of them "Ethernet 2". A tunnel has no hardware address, and these are VirtualBox's, VMware's and TAP's. */
const VIRTUAL_MAC = /^(00:00:00:00:00:00|0a:00:27|00:50:56:c0|00:ff:)/i;
/** Hamachi's and Radmin's ranges, Tailscale's, and VirtualBox's default. */
const VIRTUAL_RANGE = /^(25|26|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])|192\.168\.56)\./;

/** How unlikely an address is to be the one on the LAN. There the router usually has the one that ends in 1. */
function doubtOf(name: string, { address, mac }: NetworkInterfaceInfo): number {
  const isVirtual = VIRTUAL_NAME.test(name) || VIRTUAL_MAC.test(mac) || VIRTUAL_RANGE.test(address);
  return 2 * Number(isVirtual) + Number(address.endsWith('.1'));
}

/** This machine's IPv4 addresses, the likeliest to be its LAN first. */
export function lanAddresses(adapters = networkInterfaces()): string[] {
  return Object.entries(adapters)
    .flatMap(([name, addresses = []]) => addresses.map((each) => ({ ...each, doubt: doubtOf(name, each) })))
    .filter(
      ({ family, internal, address }) => family === 'IPv4' && !internal && !address.startsWith('169.254.'),
    )
    .sort((a, b) => a.doubt - b.doubt)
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
