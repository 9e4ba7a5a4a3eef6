// The reasons for which a home must not be written to.
import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { readDotEnv } from "../openclaw/config/read";
import type { Text } from "../text/text";
import type { Target } from "./target";

const READ_ONLY_MODES = ["OPENCLAW_NIX_MODE", "OPENCLAW_CONFIG_READONLY"];

export function readOnlyMode({ home }: Target): Text | null {
  const env = { ...readDotEnv(home), ...home.env };
  const mode = READ_ONLY_MODES.find((name) => env[name] === "1");
  if (!mode) return null;
  return {
    en: `${mode}=1 marks this config as read-only. Take the merge patch to wherever the config is managed.`,
    zh: `${mode}=1 表示此配置为只读。请将合并补丁应用到管理该配置的位置。`,
  };
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    // Root may write to anything, but a file without a write bit was still meant to stay as it is.
    return (statSync(path).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}

export function readOnlyFile(path: string): Text | null {
  if (!existsSync(path) || (isWritable(path) && isWritable(dirname(realpathSync(path))))) return null;
  return {
    en: `${path} or its folder is read-only. Make it writable, or download the change and apply it yourself.`,
    zh: `${path} 或其所在文件夹为只读。请改为可写，或下载更改后自行应用。`,
  };
}
