// Each pulse is asked for, so none pile up behind a busy page.
addEventListener('message', (event: MessageEvent<number>) => setTimeout(() => postMessage(null), event.data));
