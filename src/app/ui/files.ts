import { useLayoutEffect } from 'preact/hooks';

/** Long enough for any browser to have started reading the file. */
const DOWNLOAD_LIFE_MS = 60_000;

export function download(fileName: string, contents: Blob | Uint8Array | string): void {
  const url = URL.createObjectURL(new Blob([contents as BlobPart]));
  Object.assign(document.createElement('a'), { href: url, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_LIFE_MS);
}

/** Calls back with files dropped anywhere on the page, while the component is showing. */
export function useDroppedFiles(receive: (files: File[]) => void): void {
  useLayoutEffect(() => {
    const drop = ({ dataTransfer }: DragEvent) => {
      if (dataTransfer?.files.length) receive([...dataTransfer.files]);
    };
    addEventListener('drop', drop);
    return () => removeEventListener('drop', drop);
  }, [receive]);
}
