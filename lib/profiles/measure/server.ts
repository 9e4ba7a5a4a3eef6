// "Measure": first what would be run, and then, for exactly that, the server's tools.
import { objectAt } from "../../openclaw/config/json";
import { gatewayEnv, substituteEnv } from "../../openclaw/config/read";
import { knownSecrets } from "../../openclaw/home/secrets";
import type { ToolSize } from "../../openclaw/setup";
import { redactConfig } from "../../text/secrets";
import { UserError } from "../../text/text";
import { configIn } from "../config-files";
import { Draft } from "../draft";
import { hashOf } from "../files";
import { shellLine } from "../openclaw-command";
import { ownFiles } from "../own-setup";
import type { Target } from "../target";
import { type Launch, launchOf } from "./launch";

export interface MeasurePlan {
  /** Stands for this very command. */
  id: string;
  kind: Launch["kind"];
  /** The command line or the URL, with secrets masked. */
  line: string;
  folder: string | null;
  /** The names of the variables or headers that go with it. */
  passes: string[];
}

function launchFor(target: Target, server: string): { launch: Launch; plan: MeasurePlan } {
  if (target.home.kind === "dropped") {
    throw new UserError({
      en: "Clawback never runs a command from a config that was dropped on the page.",
      zh: "Clawback 不会运行拖入页面的配置中的命令。",
    });
  }
  const today = new Draft();
  const [config = {}, own] = [today, ownFiles(target, today).own].map((draft) => configIn(target, draft).value);
  // A server that a profile had to remove is still defined in the user's own setup.
  const entry = objectAt({ ...objectAt(own, "mcp.servers"), ...objectAt(config, "mcp.servers") }, [server]);
  const launch = launchOf(substituteEnv(entry, gatewayEnv(target.home, config)));
  if (!launch) {
    throw new UserError({
      en: `The config gives no command and no HTTP address for "${server}".`,
      zh: `配置中没有“${server}”的启动命令或 HTTP 地址。`,
    });
  }
  // `${VAR}` is shown as written, since its value may be a secret of any shape.
  const shown = redactConfig(launchOf(entry) ?? launch);
  const details =
    shown.kind === "stdio"
      ? { line: shellLine([shown.command, ...shown.args]), folder: shown.cwd ?? null, passes: Object.keys(shown.env) }
      : { line: shown.url, folder: null, passes: Object.keys(shown.headers) };
  return { launch, plan: { id: hashOf(JSON.stringify(launch)), kind: launch.kind, ...details } };
}

export const planMeasuring = (target: Target, server: string): MeasurePlan => launchFor(target, server).plan;

export async function measureServer(target: Target, server: string, planId: string): Promise<ToolSize[]> {
  const { launch, plan } = launchFor(target, server);
  if (plan.id !== planId) {
    throw new UserError({
      en: "The server's command changed after it was shown, so it was not run.",
      zh: "该服务器的命令在显示后发生了变化，因此未运行。",
    });
  }
  const { listTools } = await import("./list-tools");
  return listTools(launch, knownSecrets(target.home));
}
