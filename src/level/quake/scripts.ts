// The syntax of .shader files: `name { directive... { directive... }... }`.

import { normalPath, withoutExtension } from './text.ts';

/** A keyword and its arguments, in lower case and without brackets. */
export type Directive = string[];

export interface Script {
  directives: Directive[];
  stages: Directive[][];
}

const TOKEN = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|[\r\n{}]|(?:[^\s{}()"/]|\/(?![/*])){1,256}/g;
/** Within a script, these are all that can say where it ends. */
const BRACE_OR_COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|[{}]/g;
/** Quake does not need a directive to begin a line, and some scripts rely on that. */
const KEYWORD =
  /^((clamp|anim)?map|(blend|alpha|depth)func|(rgb|alpha|tc)gen|tcmod|surfaceparm|cull|(sky|fog)parms|deformvertexes)$/;
/** A longer script is passed over. */
const LONGEST_SCRIPT = 16_384;

function isComment(token: string): boolean {
  return token.startsWith('//') || token.startsWith('/*');
}

/** The text of each script in a file, by name. Mistakes are common, so what makes no sense is passed over. */
export function splitScripts(text: string): Map<string, string> {
  const scripts = new Map<string, string>();
  let name = '';
  let start = 0;
  let depth = 0;
  const [outside, inside] = [new RegExp(TOKEN), new RegExp(BRACE_OR_COMMENT)];
  for (let at = 0; ; ) {
    const pattern = depth === 0 ? outside : inside;
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (!match) return scripts;
    const { 0: token, index } = match;
    at = pattern.lastIndex;
    if (token === '{') {
      if (depth++ === 0) start = index;
    } else if (token === '}') {
      const isWhole = depth === 1 && index - start < LONGEST_SCRIPT;
      if (isWhole && !scripts.has(name)) scripts.set(name, text.slice(start, index + 1));
      depth = Math.max(0, depth - 1);
    } else if (depth === 0 && token.trim() && !isComment(token)) {
      name = withoutExtension(normalPath(token));
    }
  }
}

export function parseScript(text: string): Script {
  const script: Script = { directives: [], stages: [] };
  let block = script.directives;
  let directive: Directive | undefined;
  for (const [token] of text.slice(1).toLowerCase().matchAll(TOKEN)) {
    if (isComment(token)) continue;
    if (token === '{') {
      block = [];
      script.stages.push(block);
    } else if (token === '}') {
      block = script.directives;
    } else if (token.trim()) {
      if (!directive || KEYWORD.test(token)) {
        directive = [];
        block.push(directive);
      }
      directive.push(token);
      continue;
    }
    directive = undefined;
  }
  return script;
}

/** The arguments of the last directive with this keyword. */
export function argumentsOf(directives: readonly Directive[], keyword: string): string[] | undefined {
  return directives.findLast(([first]) => first === keyword)?.slice(1);
}
