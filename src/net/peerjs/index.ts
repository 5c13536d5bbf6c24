export { createPeerJsTransport, type PeerJsOptions, type SignallingState } from './peerjs-transport.ts';
