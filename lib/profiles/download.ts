// For a config that Clawback can't write to: the change as a merge patch, or made in a copy of the file.
import { type JsonObject, patchBetween } from "../openclaw/config/json";
import type { Scenario } from "../openclaw/scenario";
import { MASK, redactConfig } from "../text/secrets";
import { UserError } from "../text/text";
import { configAfter } from "./compile";
import { configIn } from "./config-files";
import { Draft } from "./draft";
import { todaysFiles } from "./own-setup";
import { type Proposal, prepareProposal } from "./proposal";
import type { Target } from "./target";

/** A scenario's config part. Secrets, which a replaced list of agents can hold, are masked. */
export function patchFor(target: Target, scenario: Scenario): JsonObject {
  const config = configIn(target, todaysFiles(target)).value;
  return redactConfig(patchBetween(config, configAfter(target, config, scenario.changes).value));
}

export async function mergePatchFile(target: Target, proposal: Proposal): Promise<string> {
  const { today, next } = await prepareProposal(target, proposal);
  const patch = patchBetween(configIn(target, today).value, configIn(target, next).value);
  const text = `${JSON.stringify(redactConfig(patch), null, 2)}\n`;
  if (!text.includes(MASK)) return text;
  throw new UserError({
    en: "A merge patch for this change would have to repeat a secret from your config. Download the patched file instead.",
    zh: "此更改的合并补丁需要包含配置中的密钥。请改为下载修改后的配置文件。",
  });
}

/** `text` is an openclaw.json that the user has just handed over, secrets and all. It is neither stored nor logged. */
export async function patchedConfigFile(target: Target, proposal: Proposal, text: string): Promise<string> {
  const files = new Draft((path) => (path === target.configPath ? text : "{}"));
  const { next } = await prepareProposal(target, proposal, files);
  const config = configIn(target, next);
  if (!next.changes().some(({ path }) => path !== target.configPath && config.files.includes(path))) {
    return next.read(target.configPath) ?? text;
  }
  throw new UserError({
    en: "Part of this change belongs in a file that the config includes. Download the merge patch instead.",
    zh: "此更改有一部分属于配置引入的其他文件。请改为下载合并补丁。",
  });
}
