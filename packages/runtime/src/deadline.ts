/** When a call must be over: the time, to decide whether a wait is worth it, and a signal that fires then. */
export interface Deadline {
  at: number;
  signal: AbortSignal;
}

export function deadlineAt(at: number, cancelled?: AbortSignal): Deadline {
  const timeout = AbortSignal.timeout(Math.max(0, Math.ceil(at - Date.now())));
  return { at, signal: cancelled ? AbortSignal.any([timeout, cancelled]) : timeout };
}

export function deadlineIn(ms: number, cancelled?: AbortSignal): Deadline {
  return deadlineAt(Date.now() + ms, cancelled);
}
