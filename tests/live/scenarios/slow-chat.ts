// A morning of chat with pauses of 8 to 75 minutes: the five-minute cache is always cold, so the one-hour cache pays.
import { exec, read } from "./kit/calls";
import { timetable, turn } from "./kit/steps";
import { textKit } from "./kit/text";
import { smallWorkspace } from "./kit/workspace";

export function slowChat() {
  const text = textKit(11);
  return {
    files: {
      ...smallWorkspace(text),
      ...text.skills(12),
      "plans/spring.md": text.document("Spring", 24_000),
      "data/orders.csv": text.csv(6000),
    },
    ...timetable("2026-12-14", {
      "09:01": turn("Read the spring plan.", text.sentences(8), read("plans/spring.md")),
      "09:13": turn("Which benches does it fill first?", text.sentences(7)),
      "09:38": turn("And what does that mean for compost?", text.sentences(7)),
      "09:46": turn("Compare it with the open orders.", text.sentences(8), exec("cat data/orders.csv")),
      "10:26": turn("Which orders are at risk?", text.sentences(7)),
      "10:44": turn("Draft a note to those customers.", text.sentences(7)),
      "10:53": turn("Make it warmer.", text.sentences(7)),
      "12:08": turn("Back again. What is left to decide?", text.sentences(7)),
      "12:38": turn("Take the first option.", text.sentences(7)),
      "12:52": turn("Sum up the morning.", text.sentences(7)),
    }),
  };
}
