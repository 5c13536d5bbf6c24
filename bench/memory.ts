/** What the process uses after a collection. The second one frees the buffers of what the first found dead. */
export function liveMemory(): NodeJS.MemoryUsage {
  gc?.();
  gc?.();
  return process.memoryUsage();
}
