// Each pulse is asked for, and replaces the one before, so none pile up behind a busy page.
let timer: ReturnType<typeof setTimeout> | undefined;

addEventListener('message', (event: MessageEvent<number>) => {
  clearTimeout(timer);
  timer = setTimeout(() => postMessage(null), event.data);
});

export {};
