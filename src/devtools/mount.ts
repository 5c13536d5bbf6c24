import { element } from '../dom.ts';

const STYLES = `
:host { all: initial; display: block; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
p { margin: 0; }
.tool { display: grid; gap: 10px; padding: 12px; border-radius: 10px; background: #141a46; color: #eef4ff;
  font: 13px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums; color-scheme: dark; }
.overlay { position: fixed; top: 8px; right: 8px; z-index: 2147483647; width: min(360px, 100vw - 16px);
  max-height: calc(100vh - 16px); overflow: auto; background: #141a46ee; }
summary { cursor: pointer; font-weight: bold; }
.overlay:not([open]) { width: auto; padding: 4px 12px; gap: 0; }
.stack, .room-panel { display: grid; gap: 8px; align-content: start; }
.row, .legend { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 10px; }
.grow { flex: 1; }
.peers { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(280px, 100%), 1fr)); gap: 10px; }
.peer, .link { padding: 8px 10px; border-radius: 8px; background: #232b63; }
.peer.keys { outline: 2px solid #58c4f6; }
.peer.down canvas { opacity: 0.3; }
.screen { display: block; max-width: 100%; max-height: 55vh; margin: auto; border-radius: 4px; background: #0a0d24; }
.strip { display: block; width: 100%; contain: inline-size; }
.counters, .role, th { color: #b9c6f2; white-space: pre-line; }
.error { color: #ff9db9; overflow-wrap: anywhere; }
.link > b { min-width: 6em; }
.slider { display: flex; flex: 1 1 200px; align-items: center; gap: 6px; white-space: nowrap; }
.stack > .slider { flex: none; }
.slider input { flex: 1; min-width: 60px; width: 0; accent-color: #58c4f6; }
.value { width: 4.2em; }
button, select { min-height: 28px; padding: 2px 10px; border: 1px solid #6673bd; border-radius: 6px;
  background: #323c85; color: inherit; font: inherit; cursor: pointer; }
button:disabled { opacity: 0.45; cursor: default; }
table { border-collapse: collapse; color: inherit; font: inherit; text-align: right; white-space: nowrap; }
th:first-child, td:first-child { max-width: 80px; overflow: hidden; text-align: left; text-overflow: ellipsis; }
`;

/** Shows a tool in a shadow root, so that its styles and the page's leave each other alone. Returns the root's host. */
export function mount(tool: HTMLElement, parent: Element): HTMLElement {
  const host = element('div', 'coldsnap-devtools');
  const root = host.attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  root.adoptedStyleSheets = [sheet];
  root.append(tool);
  // After a click, Space and the arrows are the game's again. Someone who works the tool by keyboard keeps the focus.
  tool.addEventListener('click', ({ detail }) => {
    const focused = root.activeElement as HTMLElement | null;
    if (detail > 0 && focused?.tagName !== 'SELECT') focused?.blur();
  });
  parent.append(host);
  return host;
}
