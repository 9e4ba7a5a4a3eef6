import { injectedInChat } from "../../openclaw/bootstrap/overview";
import { sectionsOf } from "../../openclaw/bootstrap/sections";
import type { AgentSetup } from "../../openclaw/setup";
import { withStore } from "../../store/command-store";
import { listHomes, setupsOf } from "../../store/homes";
import { queryWarnings } from "../../store/sources";
import { formatters } from "../../text/format";
import type { Locale } from "../../text/text";
import type { Command } from "../command";
import { table } from "../terminal";

/** The files that a chat loads, as in OpenClaw's own report. */
function filesOf(setup: AgentSetup) {
  return injectedInChat(setup).map(({ name, missing, rawChars, injectedChars, truncated, tokens, lostChars, kept }) => {
    const file = setup.bootstrap.find((other) => other.name === name);
    const lost = file && truncated ? sectionsOf(file, kept).filter((section) => section.seen === "none") : [];
    const lostSections = lost.map((section) => section.title).filter(Boolean);
    const sizes = { rawChars, injectedChars, truncated, tokens: Math.round(tokens) };
    return { name, ...sizes, agent: setup.agent, missing, lostChars, lostSections };
  });
}

function notLoadedOf(setup: AgentSetup) {
  const loaded = injectedInChat(setup).map((file) => file.name);
  return setup.bootstrap
    .filter((file) => file.text !== null && !loaded.includes(file.name))
    .map((file) => ({ name: file.name, rawChars: file.text?.trimEnd().length ?? 0, agent: setup.agent }));
}

const HEADERS = {
  en: ["File", "Characters", "Sent", "Never seen", "Tokens"],
  zh: ["文件", "字符数", "已发送", "未被看到", "Token"],
};
const NO_FILES = {
  en: "No bootstrap files were found. Name the OpenClaw home or the workspace with --state-dir.",
  zh: "没有找到引导文件。请用 --state-dir 指定 OpenClaw 主目录或工作区。",
};

function describe(setup: AgentSetup, locale: Locale): string {
  const { count } = formatters(locale);
  const files = filesOf(setup).filter((file) => !file.missing);
  const rows = files.map((file) => [
    file.name,
    ...[file.rawChars, file.injectedChars, file.lostChars, file.tokens].map(count),
  ]);
  const tokens = count(filesOf(setup).reduce((sum, file) => sum + file.tokens, 0));
  const who = `${setup.agent} (OpenClaw ${setup.version.version})`;
  const title = { en: `${who}: ${tokens} tokens in every chat request`, zh: `${who}：每次对话请求 ${tokens} token` };
  const lost = files
    .filter((file) => file.lostSections.length > 0)
    .map(({ name, lostSections }) => ({
      en: `${name} loses these sections whole: ${lostSections.join("; ")}`,
      zh: `${name} 中完全丢失的章节：${lostSections.join("；")}`,
    }));
  const names = notLoadedOf(setup).map((file) => file.name);
  const idle = { en: `Not loaded in chats: ${names.join(", ")}`, zh: `对话中不会加载：${names.join("、")}` };
  const notes = [...lost, ...(names.length > 0 ? [idle] : [])].map((note) => note[locale]);
  return [title[locale], table([HEADERS[locale], ...rows], "lrrrr"), ...notes].join("\n\n");
}

export const command: Command = {
  options: {},
  run: (context) =>
    withStore(context, async ({ store, filter }) => {
      const homes = (await listHomes(store)).filter(({ id }) => filter.home === undefined || id === filter.home);
      const all = (await Promise.all(homes.map(({ id }) => setupsOf(store, id)))).flat();
      const setups = all.filter(({ agent, bootstrap }) => (filter.agent ?? agent) === agent && bootstrap.length > 0);
      const warnings = (await queryWarnings(store, filter.home)).map(({ file, message }) => ({
        file,
        message: message[context.locale],
      }));
      for (const { file, message } of warnings) context.progress(`${file}: ${message}`);
      return {
        json: { files: setups.flatMap(filesOf), notLoaded: setups.flatMap(notLoadedOf), warnings },
        text: setups.map((setup) => describe(setup, context.locale)).join("\n\n") || NO_FILES[context.locale],
      };
    }),
};
