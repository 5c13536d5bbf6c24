import type { IncomingMessage } from 'node:http';

const PICTURE = /(property="og:image" content=")[^"]*/;
const PLAIN_URL = /^https?:\/\/[\w.:[\]-]+(\/[\w.~%-]*)*$/;

/** Chat apps take a page's picture only by its whole address. A `siteUrl` that is not a plain one changes nothing. */
export function withPreviewAt(html: string, siteUrl: string): string {
  if (!PLAIN_URL.test(siteUrl)) return html;
  return html.replace(PICTURE, `$1${siteUrl.replace(/\/?$/, '/')}preview.jpg`);
}

/** Where the visitor sees the site. Only their own answer depends on it, so any proxy is believed. */
export function siteUrlOf({ headers }: IncomingMessage): string {
  const forwarded = (name: string) => `${headers[`x-forwarded-${name}`] ?? ''}`.split(',')[0].trim();
  return `${forwarded('proto') || 'http'}://${forwarded('host') || headers.host}${forwarded('prefix')}`;
}
