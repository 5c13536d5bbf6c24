// `stress --report`: one page, with no script and nothing to fetch.

import type { StressFailure } from '../../../lab/stress-run.ts';
import type { StressReport } from '../../../lab/stress-totals.ts';
import type { RunTimeline } from '../../../lab/timeline.ts';
import type { OutputKind } from '../../output-file.ts';
import { describeRuns, type Failed, repeatCommand } from '../describe.ts';
import type { StressFlags } from '../flags.ts';
import { Charts, colourOf } from './charts.ts';
import { html, type Markup } from './markup.ts';
import { STYLE } from './style.ts';

const FAILURES_LISTED = 200;

export const REPORT_PAGE: OutputKind = {
  name: 'a stress report',
  begins: (start) => /^<!doctype html>.*<title>Coldsnap stress: /s.test(start.toString()),
};

function table(headings: readonly string[], rows: readonly (readonly unknown[])[]): Markup {
  return html`<table><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr>
${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${String(cell)}</td>`)}</tr>\n`)}</table>`;
}

const key = (colour: string, text: string) =>
  html`<span><i style="background: ${colour}"></i>${text}</span> `;

function figures({ speed, stalledTicks, rollbackDepth, ...traffic }: StressReport): Markup {
  const tiles = [
    ['Speed', `${(100 * speed).toFixed(1)}%`],
    ['Stalled ticks', `${stalledTicks}`],
    ['Mean rollback', `${rollbackDepth.mean.toFixed(1)} ticks`],
    ['99th percentile', `${rollbackDepth.p99} ticks`],
    ['Payload, each link', `${(traffic.bytesPerSecondPerLink / 1000).toFixed(1)} kB/s`],
    ['With headers', `${(traffic.wireBytesPerSecondPerLink / 1000).toFixed(1)} kB/s`],
  ];
  return html`<dl>${tiles.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

function firstBadTick({ desync, commands }: StressFailure): Markup | null {
  if (!desync) return null;
  const { tick, peers, fields } = desync;
  const played = commands?.flatMap((command, seat) => (command ? { seat, command } : [])) ?? [];
  return html`<h2>The first bad tick: ${tick}</h2><div class="tables">
${table(
  ['Field', peers.local, peers.remote ?? 'Run again'],
  fields.map(({ name, local, remote }) => [name, local, remote]),
)}
${
  played.length > 0 &&
  table(
    ['Command of', ...Object.keys(played[0].command)],
    played.map(({ seat, command }) => [`seat ${seat}`, ...Object.values(command)]),
  )
}</div>`;
}

function cause(failure: Failed): Markup {
  const { seed, atSeconds, reason, faults, neededFaults = faults, files } = failure;
  return html`<h2>Seed ${seed} failed at ${String(atSeconds)} s</h2><pre class="bad">${reason}</pre>
${files.length > 0 && html`<p class="dim">Kept: <code>${files.join(' ')}</code></p>`}
${firstBadTick(failure)}
${faults.length > 0 && html`<h2>Faults that it needs: ${neededFaults.length} of ${faults.length}</h2><pre>${neededFaults.join('\n') || 'It fails with no faults at all.'}</pre>`}`;
}

function pictures(seed: number, timeline: RunTimeline, failure: Failed | undefined): Markup {
  const charts = new Charts(timeline, failure && failure.atSeconds * 1000);
  const peers = html`<p class="key">${timeline.lanes.map(({ name }, machine) => key(colourOf(machine), name))}</p>`;
  const faults = timeline.faults.map(({ atMs, durationMs, text }) => [
    `${(atMs / 1000).toFixed(2)} s`,
    text,
    durationMs > 0 ? `${Math.round(durationMs)} ms` : '',
  ]);
  return html`<h2>The peers of seed ${seed}</h2>
<p class="key"><span>Bars are rollback depth, in ticks.</span> ${key('var(--soft)', 'in the match')}${key('var(--fault)', 'fault')}${key('var(--bad)', 'late commands')}${key('var(--coordinator)', 'coordinator')}
<span><i class="round"></i>snapshot or desync</span> <span>Point at a mark to read it.</span></p>
${charts.lanes()}
<h2>Traffic: payload sent to all peers, in kB/s</h2>${peers}${charts.plot('Traffic', (bin) => bin.sentBytesPerSecond / 1000)}
<h2>Rollback depth, in ticks</h2>${peers}${charts.plot('Rollback depth', (bin) => bin.depth)}
${faults.length > 0 && html`<h2>Every fault</h2>${table(['At', 'What', 'For'], faults)}`}`;
}

/** `shown` is the run that is drawn: the first that failed, or else the first of all. */
export function reportPage(
  flags: StressFlags,
  report: StressReport,
  failed: readonly Failed[],
  shown: { seed: number; timeline?: RunTimeline } | undefined,
): string {
  const title = `${failed.length} of ${report.runs} ${report.runs === 1 ? 'run' : 'runs'} failed`;
  const failures = failed
    .slice(0, FAILURES_LISTED)
    .map(({ seed, atSeconds, reason }) => [seed, `${atSeconds} s`, reason.split('\n')[0]]);
  return html`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><title>Coldsnap stress: ${title}</title><style>${STYLE}</style>
<h1>Coldsnap stress: <span class="${failed.length > 0 ? 'bad' : 'good'}">${title}</span></h1>
<p>${describeRuns(report.runs, flags)}</p>
<p class="dim"><code>${repeatCommand(flags, shown?.seed ?? flags.seed)}</code></p>
${figures(report)}
${failed.length > 0 && cause(failed[0])}
${shown?.timeline && pictures(shown.seed, shown.timeline, failed[0])}
${failed.length > 1 && html`<h2>Failed seeds</h2>${table(['Seed', 'At', 'Reason'], failures)}`}
</html>
`.text;
}
