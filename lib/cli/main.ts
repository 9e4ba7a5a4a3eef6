// The `clawback` command.
import { resolve } from "node:path";
import { version } from "../../package.json";
import { defaultDataDir } from "../install/paths";
import { errorText } from "../text/errors";
import { findCommand, readArguments } from "./arguments";
import { help } from "./help";
import { escapeControls, terminalLocale } from "./terminal";

const locale = terminalLocale();
const print = (text: string) => void process.stdout.write(`${escapeControls(text)}\n`);
const progress = (text: string) => void process.stderr.write(`${escapeControls(text)}\n`);

async function main(argv: string[]): Promise<void> {
  const { entry, named, rest, wantsHelp, wantsVersion } = findCommand(argv);
  if (wantsVersion) return print(version);
  if (wantsHelp) return print(help(locale, named ? entry.name : undefined));

  const { command } = await entry.load();
  const { args, options } = readArguments(rest, command.options, command.takesWords);
  const dataDir = typeof options["data-dir"] === "string" ? resolve(options["data-dir"]) : defaultDataDir();
  const result = await command.run({ args, options, dataDir, locale, progress });
  print(options.json ? JSON.stringify(result.json, null, 2) : result.text);
  process.exitCode = result.exitCode;
}

// `clawback report | head` closes the pipe early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await main(process.argv.slice(2));
} catch (error) {
  progress(errorText(error)[locale]);
  if (process.env.CLAWBACK_DEBUG) console.error(error);
  process.exitCode = 1;
}
