// MCP servers whose tools every request describes, and that no agent has ever called.
import { counted } from "../../text/counted";
import { promptEvidence } from "../evidence";
import type { Observation } from "../finding";
import { alternativesFor, planFix, switchedBy } from "../fixes";
import { type Survey, showsHabits } from "../survey";

export function unusedServers(survey: Survey): Observation[] {
  const names = switchedBy(alternativesFor(survey, "unused-servers")[0]);
  if (names.length === 0 || !showsHabits(survey)) return [];
  const prefixes = survey.setups.flatMap(({ servers }) =>
    servers.flatMap(({ name, safeName }) => (names.includes(name) ? [name, safeName] : [])),
  );
  return [
    {
      kind: "unused-servers",
      title: {
        en: `${counted(names.length, "MCP server")} loaded, and never called`,
        zh: `${names.length} 个 MCP 服务器已加载，却从未调用过`,
      },
      detail: {
        en: "Each request tells the model about a server's tools. In all the history here, it never called one of these.",
        zh: "每次请求都会向模型介绍服务器的工具。在现有的全部历史记录中，模型从未调用过这些服务器。",
      },
      names,
      evidence: promptEvidence(survey.history, ({ kind, name }) => kind === "mcp-schema" && prefixes.includes(name)),
      fixes: planFix(survey, "unused-servers"),
    },
  ];
}
