/** Four pulses a tick, so that a command leaves within 4 ms of being due. */
const PULSE_MS = 4;

// Each pulse is asked for, so none pile up behind a busy page.
addEventListener('message', () => setTimeout(() => postMessage(null), PULSE_MS));
