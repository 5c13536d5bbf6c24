import { Markup } from './markup.ts';

export const STYLE = new Markup(`
:root { color-scheme: light dark; --line: #8883; --soft: #8882; --dim: #7a8494; --bad: #e0303f; --good: #1f9d57;
  --fault: #f0a020; --coordinator: #8a5cf0; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 1100px; margin: 24px auto; padding: 0 16px; }
h1 { font-size: 24px; margin: 0; } h2 { font-size: 17px; margin: 26px 0 6px; }
p { margin: 6px 0; } code, pre, td { font: 13px/1.5 ui-monospace, monospace; overflow-wrap: anywhere; }
pre { margin: 6px 0; white-space: pre-wrap; }
.bad { color: var(--bad); } .good { color: var(--good); } .dim, dt, th, .key { color: var(--dim); }
dl { display: flex; flex-wrap: wrap; gap: 8px; margin: 14px 0; }
dl div { flex: 1 0 120px; padding: 8px 12px; border-radius: 8px; background: var(--soft); }
dt { font-size: 12px; } dd { margin: 0; font-size: 19px; font-weight: 600; }
.tables { display: flex; flex-wrap: wrap; gap: 12px 48px; align-items: start; }
table { border-collapse: collapse; } th { font-size: 13px; font-weight: 500; }
th, td { padding: 2px 18px 2px 0; text-align: left; border-bottom: 1px solid var(--line); }
.key { font-size: 13px; } .key span { white-space: nowrap; margin-right: 14px; }
.key i { display: inline-block; width: 14px; height: 9px; margin-right: 5px; }
.key i.round { width: 7px; height: 7px; border: 2px solid CanvasText; border-radius: 50%; }
svg { width: 100%; display: block; } text { font-size: 11px; fill: var(--dim); } .name { font-size: 13px; fill: CanvasText; }
.grid { stroke: var(--line); } polyline { fill: none; stroke-width: 1.4; stroke-linejoin: round; }
.playing { fill: var(--soft); } .late { fill: var(--bad); } .coordinator { fill: var(--coordinator); }
.fault { fill: var(--fault); opacity: 0.6; } .sudden { opacity: 1; stroke: CanvasText; stroke-width: 0.8; }
.event { fill: Canvas; stroke: CanvasText; stroke-width: 2; }
.failure { stroke: var(--bad); stroke-width: 2; stroke-dasharray: 5 3; }
`);
