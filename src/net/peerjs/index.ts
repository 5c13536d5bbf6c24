export { createPeerJsTransport, type PeerJsOptions } from './peerjs-transport.ts';
