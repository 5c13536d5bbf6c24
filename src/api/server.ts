// `coldsnap/server`: what `coldsnap serve` does for rooms, on an HTTP server of your own.

export { mountSignalling, type Signalling, type SignallingOptions } from '../server/signalling.ts';
