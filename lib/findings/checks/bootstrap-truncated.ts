// A bootstrap file that OpenClaw cuts, so that the model never sees part of it.
import { capsToFit, injectedInChat } from "../../openclaw/bootstrap/overview";
import { sectionsOf } from "../../openclaw/bootstrap/sections";
import type { AgentSetup } from "../../openclaw/setup";
import { has } from "../../openclaw/versions";
import { formattedText } from "../../text/format";
import { promptEvidence, spentOn } from "../evidence";
import type { Fix, Observation } from "../finding";
import { settingsFix } from "../fixes";
import { explanationOf, type Survey, sessionsIn, sumOf, turnsIn } from "../survey";

const HIGHER_CAP = {
  title: { en: "Raise the limit, so that all of it is sent", zh: "提高上限，完整发送" },
  givesUp: { en: "Every request gets longer.", zh: "每次请求都会变长。" },
};

/** Stands in where the agent has made no request yet. */
const SMALL_WINDOW = 128_000;

/** Not where the files would then leave too little room for the conversation. */
function higherCap(survey: Survey, setup: AgentSetup): Fix[] {
  const caps = capsToFit(setup);
  if (!caps) return [];
  const latest = turnsIn(survey.everything).findLast(({ session }) => session.record.agent === setup.agent);
  const whole = injectedInChat({ ...setup, settings: { ...setup.settings, ...caps } });
  if (sumOf(whole, ({ tokens }) => tokens) > (latest?.first.frame.window ?? SMALL_WINDOW) / 2) return [];
  // Early releases have one cap for all agents.
  return settingsFix(survey, caps, HIGHER_CAP, has(setup.version.version, "agentOverrides") ? setup.agent : undefined);
}

function truncatedFiles(survey: Survey, setup: AgentSetup): Observation[] {
  const { history } = survey;
  const { agent } = setup;
  const cut = injectedInChat(setup).filter(({ truncated, lostChars }) => truncated && lostChars > 0);
  return cut.map(({ name, lostChars, rawChars, cap, capBy, kept }) => {
    const file = setup.bootstrap.find((each) => each.name === name);
    const isFile = (part: { kind: string; name: string }) => part.kind === "bootstrap" && part.name === name;
    const sessions = sessionsIn(history).filter(({ record }) => record.agent === agent);
    const names = (file ? sectionsOf(file, kept) : []).flatMap(({ title, seen }) =>
      title && seen !== "all" ? title : [],
    );
    const hasOwnCap = capBy === "user-file";
    return {
      kind: "bootstrap-truncated",
      agent,
      file: name,
      fault: true,
      title: formattedText((f) => ({
        en: `The model never sees ${f.count(lostChars)} characters of ${name}`,
        zh: `${name} 中有 ${f.count(lostChars)} 个字符模型从未看到`,
      })),
      detail: formattedText((f) => ({
        en: `The file has ${f.count(rawChars)} characters and there is room for ${f.count(cap)}. OpenClaw cuts it to fit without telling you, so whatever you wrote in the lost part has no effect.${names.length > 0 ? " It touches these sections:" : ""}`,
        zh: `该文件有 ${f.count(rawChars)} 个字符，但只容得下 ${f.count(cap)} 个。OpenClaw 会悄悄截断它，写在被截掉部分的内容不起任何作用。${names.length > 0 ? "涉及以下章节：" : ""}`,
      })),
      names,
      evidence: promptEvidence(history, isFile, agent),
      fixes: hasOwnCap ? [] : higherCap(survey, setup),
      advice: hasOwnCap
        ? { en: "No setting raises this file's limit. Shorten it.", zh: "此文件的上限无法调整，请精简内容。" }
        : {
            en: "Shorten the file, and you decide what the model does without.",
            zh: "精简文件，由你自己决定舍弃哪些内容。",
          },
      fallback: spentOn(sessions.flatMap((session) => explanationOf(history, session).sources.filter(isFile))),
    };
  });
}

export const bootstrapTruncated = (survey: Survey): Observation[] =>
  survey.setups.flatMap((setup) => truncatedFiles(survey, setup));
