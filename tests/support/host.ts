import { type ChildProcess, execFileSync, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync } from 'node:fs';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { findProgram, hasNamespaces } from './requirements.ts';

const KEEPER = fileURLToPath(new URL('host-keeper.js', import.meta.url));
const NO_IPV6_ON_NEW_LINKS = '/proc/sys/net/ipv6/conf/default/disable_ipv6';

export const portOf = (server: Server) => (server.address() as AddressInfo).port;

/**
 * A machine for a test to run programs on. On Linux as root it is a nameless network namespace, from which
 * nothing can leave. Elsewhere it is this machine's loopback.
 */
export class Host {
  readonly isolated = hasNamespaces();
  /** A private temporary folder, removed with the host. */
  readonly folder = mkdtempSync(join(tmpdir(), 'coldsnap-test-'));
  address = '127.0.0.1';
  #keeper: ChildProcess;
  #replies = new Map();
  #requests = 0;
  #neighbours = 0;
  #cleanups: (() => unknown)[] = [];

  private constructor() {
    const command = [
      ...(this.isolated ? ['unshare', '--net'] : []),
      process.execPath,
      KEEPER,
      this.folder,
      String(this.isolated),
    ];
    this.#keeper = spawn(command[0], command.slice(1), {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      detached: true,
      windowsHide: true,
    });
    this.#keeper.on('message', ({ id, error }: { id: number; error?: string }, handle) => {
      this.#replies.get(id)?.(error, handle);
      this.#replies.delete(id);
    });
  }

  static async #start(): Promise<Host> {
    const host = new Host();
    await host.#reply(0);
    // A new link's IPv6 address settles a second or two late, and Chromium then aborts every open request.
    if (host.isolated && existsSync(NO_IPV6_ON_NEW_LINKS))
      host.run('sh', ['-c', `echo 1 > ${NO_IPV6_ON_NEW_LINKS}`]);
    return host;
  }

  /** Browsers offer no WebRTC candidates on loopback alone, so the host gets a LAN of its own. */
  static async open(): Promise<Host> {
    const host = await Host.#start();
    if (host.isolated) {
      host.#ip('link add lan type veth peer name switch', 'link set switch up');
      host.#joinLan('10.77.0.1', '10.77.0.254');
    }
    return host;
  }

  /** Another host, which reaches this one and no other neighbour: a player behind a strict router. */
  async addNeighbour(): Promise<Host> {
    const neighbour = await Host.#start();
    this.onClose(() => neighbour.close());
    const subnet = ++this.#neighbours;
    const gateway = `10.77.${subnet}.254`;
    this.run('sh', ['-c', 'echo 0 > /proc/sys/net/ipv4/ip_forward']);
    this.#ip(
      `link add to${subnet} type veth peer name lan netns ${neighbour.#keeper.pid}`,
      `address add ${gateway}/24 dev to${subnet}`,
      `link set to${subnet} up`,
    );
    neighbour.#joinLan(`10.77.${subnet}.1`, gateway);
    return neighbour;
  }

  /** Lets this host's neighbours reach each other through it. */
  routeBetweenNeighbours(): void {
    if (!this.isolated) throw new Error('Packets are only ever routed inside a network namespace');
    this.run('sh', ['-c', 'echo 1 > /proc/sys/net/ipv4/ip_forward']);
  }

  /** As a home router does, lets UDP in only from where this host has sent some. */
  dropUnsolicitedUdp(): void {
    this.#filterInput('router', 'meta l4proto udp ct state new drop');
  }

  /** Gives a neighbour a new address. Its old one is gone at once, and its sockets say no goodbye. */
  changeAddress(): void {
    const [, subnet, machine] = /^(.*)\.(\d+)$/.exec(this.address) ?? [];
    this.#ip('address flush dev lan');
    this.#joinLan(`${subnet}.${Number(machine) + 1}`, `${subnet}.254`);
  }

  /** Drops a share of the UDP packets that arrive at this host. Returns a reader of how many so far. */
  dropUdp(percent: number): () => number {
    const share = percent < 100 ? `numgen random mod 100 < ${percent}` : '';
    this.#filterInput('loss', `meta l4proto udp ${share} counter drop`);
    return () => Number(/packets (\d+)/.exec(this.run('nft', ['list table inet loss']))?.[1]);
  }

  /** The command line that runs a program on this host, and kills it if the test's process dies. */
  command(program: string, args: string[] = []): string[] {
    const enter = ['nsenter', `--net=/proc/${this.#keeper.pid}/ns/net`, 'setpriv', '--pdeathsig', 'KILL'];
    return [...(this.isolated ? enter : []), findProgram(program) ?? program, ...args];
  }

  run(program: string, args: string[], input?: string): string {
    const [file, ...rest] = this.command(program, args);
    return execFileSync(file, rest, { input, encoding: 'utf8', stdio: 'pipe' });
  }

  /** Starts a program, and waits for `ready` to match what it prints. */
  async start(program: string, args: string[], ready: RegExp, options: SpawnOptions = {}) {
    const [file, ...rest] = this.command(program, args);
    const child = spawn(file, rest, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    const exited = new Promise<number | null>((resolve) => child.on('close', resolve));
    const stop = (signal: NodeJS.Signals = 'SIGTERM') => {
      child.kill(signal);
      return exited;
    };
    this.onClose(() => stop('SIGKILL'));
    let output = '';
    const match = await new Promise<RegExpExecArray>((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream?.on('data', (text) => {
          output += text;
          const found = ready.exec(output);
          if (found) resolve(found);
        });
      }
      child.on('error', reject);
      exited.then(() => reject(new Error(`${program} ended before it was ready:\n${output}`)));
    });
    return { pid: child.pid as number, match, stop, output: () => output };
  }

  /** Makes a server of the test's own process listen on this host. Returns its port. */
  async listen(server: Server): Promise<number> {
    await once(
      server.listen(await this.#ask({ listenOn: this.isolated ? '0.0.0.0' : this.address })),
      'listening',
    );
    this.onClose(() => server.close());
    return portOf(server);
  }

  /** A port that the system says is free, for a program that cannot pick its own. */
  async freePort(): Promise<number> {
    const server = createServer();
    const port = await this.listen(server);
    await once(server.close(), 'close');
    return port;
  }

  /** A loopback port by which the test's process reaches `port` on this host, by default the same number. */
  async forward(port?: number): Promise<number> {
    if (!this.isolated) return port ?? this.freePort();
    const server = createServer(async (outside) => {
      outside.on('error', () => {});
      const inside = await this.#ask<Socket>({ connectTo: port ?? portOf(server) }).catch(() => undefined);
      if (inside) pipeline(outside, inside, outside, () => {});
      else outside.destroy();
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    this.onClose(() => server.close());
    return portOf(server);
  }

  onClose(cleanup: () => unknown): void {
    this.#cleanups.push(cleanup);
  }

  async close(): Promise<void> {
    for (const cleanup of this.#cleanups.splice(0).reverse()) await cleanup();
    if (!this.#keeper.connected) return;
    this.#keeper.disconnect();
    await once(this.#keeper, 'exit');
  }

  #filterInput(name: string, rule: string): void {
    if (!this.isolated) throw new Error('Packets are only ever dropped inside a network namespace');
    const table = `table inet ${name} { chain input { type filter hook input priority 0; ${rule}; }; }`;
    this.run('nft', [`add table inet ${name}; delete table inet ${name}; ${table}`]);
  }

  #ip(...commands: string[]): void {
    if (!this.isolated) throw new Error('Addresses are only ever changed inside a network namespace');
    this.run('ip', ['-batch', '-'], commands.join('\n'));
  }

  #joinLan(address: string, gateway: string): void {
    this.address = address;
    this.#ip(
      'link set lo up',
      `address add ${address}/24 dev lan`,
      'link set lan up',
      `route add default via ${gateway}`,
    );
  }

  #ask<Handle>(request: object): Promise<Handle> {
    const id = ++this.#requests;
    if (!this.#keeper.connected) return Promise.reject(new Error('The host is closed'));
    this.#keeper.send({ id, ...request });
    return this.#reply(id);
  }

  #reply<Handle>(id: number): Promise<Handle> {
    return new Promise((resolve, reject) => {
      this.#replies.set(id, (error, handle) => (error ? reject(new Error(error)) : resolve(handle)));
    });
  }
}
