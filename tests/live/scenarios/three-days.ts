// One session that lasts three days and gains a long report on each.
import { read } from "./kit/calls";
import { turn } from "./kit/steps";
import { textKit } from "./kit/text";
import { smallWorkspace } from "./kit/workspace";

const DAYS = ["Monday", "Tuesday", "Wednesday"];

export function threeDays() {
  const text = textKit(12);
  return {
    start: "2026-12-14T09:00:00Z",
    // Older releases reset daily unless told otherwise.
    config: { session: { reset: { mode: "idle", idleMinutes: 30 * 24 * 60 } } },
    files: {
      ...smallWorkspace(text),
      ...Object.fromEntries(DAYS.map((day) => [`reports/${day}.md`, text.document(day, 40_000)])),
    },
    steps: DAYS.flatMap((day, index) => [
      {
        after: index ? 23 * 60 : 1,
        ...turn(`Read the report for ${day}.`, text.sentences(8), read(`reports/${day}.md`)),
      },
      { after: 2, ...turn(`What is urgent on ${day}?`, text.sentences(6)) },
      { after: 45, ...turn(`Write the staff notice for ${day}.`, text.sentences(10)) },
    ]),
  };
}
