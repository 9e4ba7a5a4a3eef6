// Splits a command line into a command, its words and its options.
import { parseArgs } from "node:util";
import { UserError } from "../text/text";
import type { Command, CommandContext } from "./command";
import { COMMANDS } from "./commands";

const COMMON_OPTIONS: Command["options"] = {
  "state-dir": { type: "string" },
  agent: { type: "string" },
  "openclaw-version": { type: "string" },
  "data-dir": { type: "string" },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
};

const scan = (args: string[], options: Command["options"]) =>
  parseArgs({ args, options: { ...COMMON_OPTIONS, ...options }, strict: false, tokens: true });

/** The command's name may come before or after the common options. */
export function findCommand(argv: string[]) {
  const { tokens, values } = scan(argv, { port: { type: "string" } });
  const word = tokens.find((token) => token.kind === "positional");
  const entry = word ? COMMANDS.find(({ name }) => name === word.value) : COMMANDS[0];
  if (!entry) {
    const names = COMMANDS.map(({ name }) => name).join(", ");
    throw new UserError({
      en: `There is no command "${word?.value}". The commands are: ${names}.`,
      zh: `没有“${word?.value}”这个命令。可用命令：${names}。`,
    });
  }
  const rest = argv.filter((_, index) => index !== word?.index);
  return {
    entry,
    named: word !== undefined,
    rest,
    wantsHelp: values.help === true,
    wantsVersion: values.version === true,
  };
}

export function readArguments(
  argv: string[],
  own: Command["options"],
  takesWords = false,
): Pick<CommandContext, "args" | "options"> {
  const known = { ...COMMON_OPTIONS, ...own };
  const { tokens, values, positionals } = scan(argv, own);
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value, inlineValue } = token;
    if (!Object.hasOwn(known, name)) {
      throw new UserError({
        en: `There is no option ${rawName} for this command. See clawback --help.`,
        zh: `此命令没有 ${rawName} 选项。请查看 clawback --help。`,
      });
    }
    const type = known[name]?.type;
    if (type === "string" && (!value || (!inlineValue && value.startsWith("--")))) {
      throw new UserError({ en: `${rawName} needs a value.`, zh: `${rawName} 需要一个值。` });
    }
    if (type === "boolean" && value !== undefined) {
      throw new UserError({ en: `${rawName} takes no value.`, zh: `${rawName} 不接受值。` });
    }
  }
  if (positionals.length > 0 && !takesWords) {
    throw new UserError({
      en: `This command takes only options, not “${positionals[0]}”. Name a home with --state-dir, or bring files with “clawback import”.`,
      zh: `此命令只接受选项，不接受“${positionals[0]}”。请用 --state-dir 指定目录，或用“clawback import”导入文件。`,
    });
  }
  return { args: positionals, options: values as CommandContext["options"] };
}
