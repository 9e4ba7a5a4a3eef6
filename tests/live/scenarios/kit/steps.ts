// Shorthand for chat turns.

/** A turn in which the model makes each group of `calls` in order, then answers with `text`. */
export const turn = (say, text, ...calls) => ({
  say,
  replies: [...calls.map((group) => ({ calls: [group].flat() })), { text }],
});

/**
 * Turns `{ "09:05": step }` into a start time and steps; hours past 23 are on the following days. Keep gaps clear of
 * 5 and 60 minutes, where the cache expires, and turns clear of :00 and :30, where heartbeats fall.
 */
export function timetable(day, entries) {
  const minutes = Object.keys(entries).map((time) => Number(time.slice(0, -3)) * 60 + Number(time.slice(-2)));
  return {
    start: new Date(Date.parse(day) + minutes[0] * 60_000).toISOString(),
    steps: Object.values(entries).map((step, index) => ({
      ...step,
      after: index && minutes[index] - minutes[index - 1],
    })),
  };
}
