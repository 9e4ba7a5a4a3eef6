import { statSync } from "node:fs";
import { resolve } from "node:path";
import { startServer } from "../../server/server";
import { UserError } from "../../text/text";
import type { Command } from "../command";

const DEFAULT_PORT = "4646";

const stringOf = (value: unknown) => (typeof value === "string" ? value : undefined);

function readPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new UserError({
    en: `--port takes a number up to 65535, not "${text}".`,
    zh: `--port 应为不超过 65535 的数字，而不是“${text}”。`,
  });
}

function readStateDir(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return resolve(path);
  throw new UserError({ en: `There is no folder ${path}.`, zh: `找不到文件夹 ${path}。` });
}

export const command: Command = {
  options: { port: { type: "string" }, "no-open": { type: "boolean" }, demo: { type: "boolean" } },
  async run({ options, dataDir, locale }) {
    const stateDir = stringOf(options["state-dir"]);
    const { url, launchUrl } = await startServer({
      port: readPort(stringOf(options.port) ?? DEFAULT_PORT),
      dataDir,
      stateDir: stateDir && readStateDir(stateDir),
      agent: stringOf(options.agent),
      version: stringOf(options["openclaw-version"]),
      demo: options.demo === true,
    });
    if (!options["no-open"]) {
      const { default: open } = await import("open");
      // A server has no browser; the printed link is the way in there.
      await open(launchUrl()).catch(() => {});
    }
    const text = {
      en: `Clawback is running. Open this link to sign in, and press Ctrl+C to stop.\n\n  ${url}\n`,
      zh: `Clawback 已启动。打开下面的链接登录，按 Ctrl+C 停止。\n\n  ${url}\n`,
    };
    return { json: { url }, text: text[locale] };
  },
};
