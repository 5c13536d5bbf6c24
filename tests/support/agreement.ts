import type { Page } from 'puppeteer-core';
import { expect } from 'vitest';
import { nextChecksums, statusOf } from './players.ts';

/** The pages play on to a new tick, confirm the same state there, and have never needed a repair. */
export async function expectAgreement(pages: Page[]): Promise<void> {
  const checksums = await nextChecksums(pages);
  expect(checksums).toEqual(pages.map(() => checksums[0]));
  for (const page of pages) expect((await statusOf(page)).desyncs).toBe(0);
}
