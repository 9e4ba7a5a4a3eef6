import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchDir } from "./shared";

/** Writes files, by relative path, into a folder and returns it. An object is written as JSON. */
export function writeFiles(files, dir = scratchDir()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), typeof content === "string" ? content : JSON.stringify(content));
  }
  return dir;
}

export const skillFile = (name, description, more = "") =>
  `---\nname: ${name}\ndescription: ${description}\n${more}\n---\n\nHow to use it.\n`;
