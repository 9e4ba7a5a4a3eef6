// Eight hours of half-hourly heartbeats in the main session, each checking the stock, around a few chat turns.
import { exec, read } from "./kit/calls";
import { agentDefaults } from "./kit/config";
import { quietHeartbeat } from "./kit/heartbeats";
import { timetable, turn } from "./kit/steps";
import { textKit } from "./kit/text";
import { smallWorkspace } from "./kit/workspace";

export function heartbeats(version) {
  const text = textKit(13);
  return {
    config: agentDefaults({ heartbeat: { every: "30m", target: "none" } }),
    files: {
      ...smallWorkspace(text),
      "SOUL.md": text.document("Soul", 14_000, 0.3),
      ...text.skills(12),
      "data/stock.csv": text.csv(2500),
      "plans/spring.md": text.document("Spring", 30_000),
      "plans/summer.md": text.document("Summer", 30_000),
    },
    checklist: text.checklist("Heartbeat checklist", 3000),
    background: [quietHeartbeat(version, [exec("cat data/stock.csv")])],
    ...timetable("2026-12-15", {
      "08:10": turn("Read the spring plan.", text.sentences(8), read("plans/spring.md")),
      "08:12": turn("What comes first?", text.sentences(5)),
      "10:40": turn("Now the summer plan.", text.sentences(8), read("plans/summer.md")),
      "10:50": turn("Where do the two clash?", text.sentences(9)),
      "13:15": turn("Draft a note to the supplier.", text.sentences(10)),
      "16:10": turn("Sum up the day.", text.sentences(6)),
    }),
  };
}
