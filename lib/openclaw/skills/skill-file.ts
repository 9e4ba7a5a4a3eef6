// Reads the front matter of a SKILL.md.
import JSON5 from "json5";
import { parse as parseYaml } from "yaml";
import { asText, isObject, type Json, type JsonObject, objectAt, textAt } from "../config/json";

export interface SkillFile {
  name: string;
  key: string;
  /** Empty where the file has none, which makes the skill invalid. */
  description: string;
  /** `disable-model-invocation`: only the user can call it. */
  hidden: boolean;
  /** `metadata.openclaw`, with `os`, `requires`, `always` and `primaryEnv`. */
  manifest: JsonObject;
}

/** People write descriptions with colons that YAML rejects; OpenClaw then reads the block line by line. */
function parseFields(block: string): JsonObject {
  try {
    const fields = parseYaml(block, { logLevel: "error", uniqueKeys: false });
    if (isObject(fields)) return fields;
  } catch {}
  const lines = [...block.matchAll(/^([\w-]+):(.*(?:\n[ \t].*)*)/gm)];
  return Object.fromEntries(lines.map(([, key, value = ""]) => [key, value.trim().replace(/^(["'])(.*)\1$/s, "$2")]));
}

function manifestOf(metadata: Json | undefined): JsonObject {
  try {
    const parsed = typeof metadata === "string" ? JSON5.parse(metadata) : metadata;
    return objectAt(parsed, isObject(parsed?.openclaw) ? "openclaw" : "clawdbot");
  } catch {
    return {};
  }
}

export function parseSkillFile(text: string, folderName: string): SkillFile {
  const block = text.replace(/\r\n?/g, "\n").match(/^\ufeff?---[ \t]*\n(.*?)\n---/s)?.[1];
  const fields = parseFields(block ?? "");
  const manifest = manifestOf(fields.metadata);
  const name = asText(typeof fields.name === "number" ? String(fields.name) : fields.name) ?? folderName;
  return {
    name,
    key: textAt(manifest, "skillKey") ?? name,
    description: asText(fields.description) ?? "",
    hidden: /^(true|yes|on|1)$/i.test(String(fields["disable-model-invocation"])),
    manifest,
  };
}
