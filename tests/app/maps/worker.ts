import { vi } from 'vitest';

let runJob;
let lastJob = Promise.resolve();

/** A job goes on after its result, to store it, and needs its stubs until then. */
export const finishJobs = () => lastJob;

/** Runs the real Worker's script in this thread. Jobs wait while `hold` is a promise. */
export async function stubImportWorker() {
  const control = { hold: undefined };
  // Vite resolves a Worker's URL against `self.location`.
  const scope = { location: 'http://localhost/' };
  vi.stubGlobal('self', scope);
  vi.stubGlobal(
    'FileReaderSync',
    class {
      readAsArrayBuffer(read) {
        return read();
      }
    },
  );
  await import('../../../src/app/maps/import.worker.ts');
  // The script sets it only the first time that it is imported.
  runJob ??= scope.onmessage;
  vi.stubGlobal(
    'Worker',
    class {
      async postMessage(job) {
        // Only the import Worker's jobs have a kind. These tests start no match, so they need no routes.
        if (!job.kind) return;
        await control.hold;
        const readable = (files) =>
          Promise.all(files.map(async (each) => ({ ...each, file: await syncFile(each.file) })));
        const files = job.files && (await readable(job.files));
        const piles = job.piles && (await Promise.all(job.piles.map(readable)));
        // Jobs share this one scope, so they take turns.
        lastJob = lastJob.then(() => {
          scope.postMessage = (data) => this.onmessage?.({ data: structuredClone(data) });
          return runJob({ data: { ...job, files, piles } });
        });
      }
      terminate() {
        this.onmessage = undefined;
      }
    },
  );
  return control;
}

/** One that has `isGone` set has been renamed on the disk. */
async function syncFile(file) {
  const bytes = await file.arrayBuffer();
  const slice = (start, end) => () => {
    if (file.isGone) throw new DOMException('', 'NotFoundError');
    return bytes.slice(start, end);
  };
  return { name: file.name, size: file.size, lastModified: file.lastModified, slice };
}
