/**
 * Runs `task` one at a time. Calls made during a run share one more run after it, so a burst costs
 * two, answers cannot arrive out of order, and every caller waits for a run that began after it.
 * @param {() => Promise<void>} task
 */
export function coalesced(task) {
  let last = Promise.resolve();
  let queued = false;
  const run = () => {
    queued = false;
    return task();
  };
  return () => {
    if (!queued) last = last.then(run, run);
    queued = true;
    return last;
  };
}
