import { importPaths } from "../../intake/import";
import { progressPrinter } from "../../store/command-store";
import { parseVersion, setUserVersion } from "../../store/edits";
import { openStore } from "../../store/store";
import { UserError } from "../../text/text";
import type { Command } from "../command";
import { warningsJson, warningsText } from "../report-text";

export const command: Command = {
  takesWords: true,
  options: {},
  async run(context) {
    const { args, locale } = context;
    if (args.length === 0) {
      throw new UserError({
        en: "Name the files or folders to import: clawback import PATH…",
        zh: "请指定要导入的文件或文件夹：clawback import 路径…",
      });
    }
    const typedVersion = context.options["openclaw-version"];
    const version = typeof typedVersion === "string" ? parseVersion(typedVersion) : null;
    const store = await openStore(context.dataDir);
    try {
      const { homes, sessions, requests, warnings } = await importPaths(store, args, {
        onProgress: progressPrinter(context),
      });
      if (version) for (const home of homes) await setUserVersion(store, home, version);
      const summary =
        homes.length > 0
          ? {
              en: `Imported. New sessions: ${sessions}. New requests: ${requests}.`,
              zh: `已导入：新增 ${sessions} 个会话、${requests} 次请求。`,
            }
          : { en: "Nothing could be imported.", zh: "没有可导入的内容。" };
      const text = [summary[locale], warningsText(warnings, locale)].filter(Boolean).join("\n\n");
      if (homes.length === 0 && context.options.json) context.progress(text);
      return {
        json: { sessions, requests, warnings: warningsJson(warnings, locale) },
        text,
        exitCode: homes.length > 0 ? 0 : 1,
      };
    } finally {
      store.close();
    }
  },
};
