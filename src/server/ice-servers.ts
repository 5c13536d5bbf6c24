import { createHmac, randomBytes } from 'node:crypto';
import { parseIceServers } from '../net/peerjs/ice-servers.ts';

/** A page fetches new credentials well within this time, for as long as its room is open. */
const TURN_CREDENTIAL_SECONDS = 3600;

type TurnLogin = { username: string; credential: string };

export interface IceSettings {
  /** Such as `stun:example.com:3478`. */
  readonly stun?: string[];
  /** With coturn's shared secret, pages get logins that last an hour. A fixed login is shown to every visitor. */
  readonly turn?: { urls: string[]; login: { secret: string } | TurnLogin };
}

/** coturn's `use-auth-secret` scheme: the name carries its expiry, and the password signs the name. */
function shortLivedLogin(secret: string): TurnLogin {
  const expiry = Math.floor(Date.now() / 1000) + TURN_CREDENTIAL_SECONDS;
  const username = `${expiry}:${randomBytes(6).toString('hex')}`;
  return { username, credential: createHmac('sha1', secret).update(username).digest('base64') };
}

export function iceServersOf({ stun = [], turn }: IceSettings): ({ urls: string[] } & Partial<TurnLogin>)[] {
  const servers = stun.length > 0 ? [{ urls: stun }] : [];
  if (!turn) return servers;
  const { urls, login = { username: '', credential: '' } } = turn;
  return [
    ...servers,
    { urls, ...('secret' in login && login.secret ? shortLivedLogin(login.secret) : login) },
  ];
}

/** Throws now for what every page would refuse later. */
export function checkIceSettings(settings: IceSettings): void {
  parseIceServers({ iceServers: iceServersOf(settings) });
}
