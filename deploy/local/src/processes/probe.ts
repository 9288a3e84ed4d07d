export const PROBE_TIMEOUT_MS = 3_000;

export function loopbackUrl(port: number): string {
  return `http://127.0.0.1:${port}`;
}

/** Resolves when the URL answers with success. */
export async function probeUrl(url: string): Promise<void> {
  const response = await fetch(url, { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) });
  await response.arrayBuffer();
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
}
