import type { Locale, Text } from "../text/text";
import { COMMANDS } from "./commands";

const COMMON_OPTIONS: [string, Text][] = [
  ["--state-dir DIR", { en: "OpenClaw's state directory", zh: "OpenClaw 的状态目录" }],
  ["--agent ID", { en: "One agent only", zh: "只看一个智能体" }],
  ["--openclaw-version V", { en: "The version, where it can't be inferred", zh: "无法推断时，指定 OpenClaw 版本" }],
  [
    "--data-dir DIR",
    { en: "Clawback's own data; also CLAWBACK_DATA_DIR", zh: "Clawback 的数据目录，也可用 CLAWBACK_DATA_DIR" },
  ],
  ["--json", { en: "Print one JSON value", zh: "输出一个 JSON 值" }],
  ["--help, --version", { en: "This help; Clawback's version", zh: "显示本帮助；显示 Clawback 版本" }],
];

const TAGLINE: Text = {
  en: "Clawback shows what your OpenClaw agent pays for, prices a change, and applies it safely.",
  zh: "Clawback 帮你看清 OpenClaw 智能体的钱花在哪里，算出改动能省多少，并安全地应用改动。",
};

const COMMON_HEADING: Text = { en: "Every command takes:", zh: "所有命令都支持：" };

/** Help for one command, or for all. */
export function help(locale: Locale, only?: string): string {
  const commands = COMMANDS.filter(({ name }) => !only || name === only).map(({ name, usage, summary }) =>
    [...usage.map((form) => `  clawback ${name} ${form}`.trimEnd()), `      ${summary[locale]}`].join("\n"),
  );
  const options = COMMON_OPTIONS.map(([option, meaning]) => `  ${option.padEnd(24)}${meaning[locale]}`);
  return [TAGLINE[locale], ...commands, [COMMON_HEADING[locale], ...options].join("\n")].join("\n\n");
}
