// The built files, against MDN's record of what each browser has. Vite lowers syntax, and nothing else.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buildSite, Host } from '../support/index.ts';

const { api, css, javascript } = createRequire(import.meta.url)('@mdn/browser-compat-data');
/** As in vite.config.ts and index.html. */
const OLDEST = { chrome: 105, firefox: 121, safari: 16, safari_ios: 16 };

/** What the page may use though one of them lacks it, and why. */
const OPTIONAL = Object.entries({
  'a package looks before it uses it':
    /^(navigator.getUserMedia|(Error.)?captureStackTrace|Uint8Array.fromHex|toHex|toBase64|URL.canParse|Symbol.dispose)$/,
  'the page looks before it uses it': /^navigator.(wakeLock|share)$/,
  'iOS has no pointer to lock or to draw': /PointerLock|pointerLock|^cursor:/,
  'each engine has its own': /^-(webkit|moz)-(slider|range|progress)-/,
}).map(([, names]) => names);

function isMissing(feature) {
  const support = feature?.__compat?.support;
  const lacks = ([browser, version]) =>
    ![support[browser]]
      .flat()
      .some(
        (each) =>
          !each.flags &&
          !each.alternative_name &&
          Number.parseFloat(`${each.version_added}`.replace('≤', '')) <= version &&
          !(Number.parseFloat(each.version_removed) <= version),
      );
  return support !== undefined && Object.entries(OLDEST).some(lacks);
}

const GLOBALS = { ...api, ...javascript.builtins };
const OBJECTS = {
  navigator: api.Navigator,
  document: api.Document,
  crypto: api.Crypto,
  performance: api.Performance,
};
/** A receiver's type is unknown, so a method counts if the language's own classes that have it all gained it late. */
const methodsNamed = (name) =>
  Object.values(javascript.builtins).flatMap((each) => (Object.hasOwn(each, name) ? each[name] : []));
const isOld = (name) =>
  Object.values(api).some((each) => Object.hasOwn(each, name) && !isMissing(each[name]));
const all = (text, pattern) => [...new Set(text.match(pattern))];

function missingInScript(text, site = text) {
  const member = (name) => {
    const [owner, key] = name.split('.');
    return GLOBALS[owner]?.[`${key}_static`] ?? (javascript.builtins[owner] ?? OBJECTS[owner])?.[key];
  };
  const isDefinedBySite = (name) =>
    new RegExp(`[{};*]${name}\\([^()]*\\)\\{|[{,.]${name}[:=](function|\\(|\\w+=>)`).test(site);
  const isLateMethod = (name) =>
    methodsNamed(name).length > 0 &&
    methodsNamed(name).every(isMissing) &&
    !isOld(name) &&
    !isDefinedBySite(name);
  return [
    ...all(text, /\(\?<[=!]/g),
    ...all(text, /(?<=new )[A-Z]\w{2,}/g).filter((name) => isMissing(GLOBALS[name])),
    ...all(text, /(?<![.\w])[a-z]\w{3,}(?=\()/g).filter(
      (name) => isMissing(api[name] ?? api.Window[name]) && !isDefinedBySite(name),
    ),
    ...all(text, /(?<![.\w])\w{3,}\.\w+/g).filter((name) => isMissing(member(name))),
    ...all(text, /(?<=\.)\w+(?=\()/g).filter(isLateMethod),
  ];
}

function missingInStyles(text) {
  const declarations = all(text, /(?<=[{;])[a-z][a-z-]*:[^;{}]+(?=[;}])/g).map((each) => each.split(/:(.*)/));
  const hasPrefixed = (name) => text.includes(`-webkit-${name}:`);
  const needsPrefix = (name) =>
    Object.keys(OLDEST).some((browser) =>
      [css.properties[name]?.__compat.support[browser]]
        .flat()
        .every((each) => each?.prefix || Number.parseFloat(each?.version_added) > OLDEST[browser]),
    );
  return [
    ...declarations.flatMap(([name]) =>
      isMissing(css.properties[name]) || (needsPrefix(name) && !hasPrefixed(name)) ? name : [],
    ),
    ...declarations.flatMap(([name, value]) =>
      all(value, /[a-z-]+/g).flatMap((word) =>
        isMissing(css.properties[name]?.[word]) ? `${name}: ${word}` : [],
      ),
    ),
    // MDN files this keyword under only some of its properties.
    ...all(text, /\bsafe (?=center|end)/g),
    ...all(text, /[a-z-]+(?=\()/g).filter((name) =>
      isMissing(css.types[name] ?? css.types.color[name] ?? css.types.gradient[name]),
    ),
    ...all(text, /(?<=:)[a-z-]+(?=[^;{}]*\{)/g).filter((name) => isMissing(css.selectors[name])),
    ...all(text, /(?<=@)[a-z-]+/g).filter((name) => isMissing(css['at-rules'][name])),
  ];
}

test('the check finds what is too new, and nothing else', () => {
  const script =
    'a.toSorted();a.sort();/(?<!a)b/;URL.canParse(a);Promise.withResolvers();new Float16Array;requestIdleCallback(a)';
  expect(missingInScript(script)).toEqual([
    '(?<!',
    'Float16Array',
    'requestIdleCallback',
    'URL.canParse',
    'Promise.withResolvers',
    'toSorted',
    'withResolvers',
  ]);
  const styles =
    'a:popover-open{color:color-mix(red);gap:0;text-wrap:balance;user-select:none}@starting-style{}';
  expect(missingInStyles(styles)).toEqual(
    expect.arrayContaining(['popover-open', 'color-mix', 'text-wrap', 'user-select', 'starting-style']),
  );
  expect(missingInStyles('a:hover{gap:0;color:rgb(0 0 0)}')).toEqual([]);
});

test('the site uses nothing that the oldest browsers it names lack', async () => {
  const host = await Host.open();
  onTestFinished(() => host.close());
  const site = await buildSite(host);
  const files = readdirSync(site, { recursive: true }).filter((file) => /\.(js|css)$/.test(file));
  const texts = files.map((file) => readFileSync(join(site, file), 'utf8'));
  const found = files.flatMap((file, at) => {
    const names = (file.endsWith('.js') ? missingInScript : missingInStyles)(texts[at], texts.join());
    return names.flatMap((name) =>
      OPTIONAL.some((optional) => optional.test(name)) ? [] : `${name} in ${file}`,
    );
  });
  expect(found).toEqual([]);
});
