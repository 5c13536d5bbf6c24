import { useLayoutEffect, useRef } from 'preact/hooks';
import type { DropHandlers } from '../drop/handlers.ts';
import { notify } from './notices.tsx';

export { download } from '../../dom.ts';

const showing: { current: DropHandlers }[] = [];

/** Takes files that are dropped anywhere on the page, while the component is showing. The newest component wins. */
export function useDroppedFiles(handlers: DropHandlers): void {
  const latest = useRef(handlers);
  latest.current = handlers;
  useLayoutEffect(() => {
    showing.push(latest);
    return () => void showing.splice(showing.indexOf(latest), 1);
  }, []);
}

/** Those of the screen that is showing now, which may not be the one that the files were dropped on. */
const handlersNow = (): DropHandlers => Object.assign({}, ...showing.map(({ current }) => current));

export function takeFiles(items: (File | FileSystemDirectoryEntry)[]): void {
  const work = import('../drop/index.ts')
    .then(({ receive }) => receive(items, handlersNow))
    .catch(() =>
      notify('The reader of files could not be fetched. Check the connection, or reload the page.'),
    );
  handlersNow().busy?.(work);
}

/** `onDrop` is called for each drop that has files. */
export function catchDrops(onDrop: () => void): void {
  // A dropped file would otherwise replace the page, and end the match.
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    // The browser empties the list as soon as this returns.
    const items = [...(event.dataTransfer?.items ?? [])].flatMap((item) => {
      const entry = item.webkitGetAsEntry();
      return (entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : item.getAsFile()) ?? [];
    });
    if (items.length === 0) return;
    onDrop();
    takeFiles(items);
  });
}
