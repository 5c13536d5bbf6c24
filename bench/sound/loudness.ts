// Loudness as ITU-R BS.1770 defines it.

export const SAMPLE_RATE = 48_000;
/** A block this quiet counts as near silence. */
export const QUIET_LUFS = -40;

/** The standard's two filters at 48 kHz: a shelf for the head, and a high pass. */
const K_WEIGHTING = [
  {
    feedforward: [1.53512485958697, -2.69169618940638, 1.19839281085285],
    feedback: [1, -1.69065929318241, 0.73248077421585],
  },
  { feedforward: [1, -2, 1], feedback: [1, -1.99004745483398, 0.99007225036621] },
];
const BLOCK = 0.4 * SAMPLE_RATE;
const ABSOLUTE_GATE_LUFS = -70;
const RELATIVE_GATE_LU = 10;

const lufs = (power: number) => -0.691 + 10 * Math.log10(power);
const meanLufs = (powers: number[]) => lufs(powers.reduce((sum, power) => sum + power, 0) / powers.length);
const channelsOf = (sound: AudioBuffer) => [sound.getChannelData(0), sound.getChannelData(1)];

function weigh(buffer: AudioBuffer): Promise<AudioBuffer> {
  const context = new OfflineAudioContext(2, buffer.length, SAMPLE_RATE);
  const source = new AudioBufferSourceNode(context, { buffer });
  const [shelf, highPass] = K_WEIGHTING.map((filter) => new IIRFilterNode(context, filter));
  source.connect(shelf).connect(highPass).connect(context.destination);
  source.start();
  return context.startRendering();
}

export async function loudnessOf(sound: AudioBuffer) {
  const weighed = channelsOf(await weigh(sound));
  const powers: number[] = [];
  for (let start = 0; start + BLOCK <= sound.length; start += BLOCK / 4) {
    let sum = 0;
    for (const samples of weighed) for (let at = start; at < start + BLOCK; at++) sum += samples[at] ** 2;
    powers.push(sum / BLOCK);
  }
  const above = (gate: number) => powers.filter((power) => lufs(power) > gate);
  let peak = 0;
  for (const samples of channelsOf(sound))
    for (const sample of samples) peak = Math.max(peak, Math.abs(sample));
  return {
    lufs: meanLufs(above(meanLufs(above(ABSOLUTE_GATE_LUFS)) - RELATIVE_GATE_LU)),
    peakDecibels: 20 * Math.log10(peak),
    quietShare: 1 - above(QUIET_LUFS).length / powers.length,
  };
}

export type Loudness = Awaited<ReturnType<typeof loudnessOf>>;
