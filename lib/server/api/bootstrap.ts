import type { BootstrapSetup } from "../../openclaw/bootstrap/overview";
import { type Change, changeSchema } from "../../openclaw/scenario";
import { compare } from "../../replay/compare";
import { loadHistory } from "../../store/history";
import { listHomes, setupsOf } from "../../store/homes";
import { queryReport } from "../../store/report";
import type { Filter } from "../../store/results";
import type { Context } from "../context";
import type { Api } from "../serve";

/** The days of the shared filter. */
export type Period = Pick<Filter, "since" | "until">;

export interface Workspace {
  home: number;
  homeName: string;
  dropped: boolean;
  agent: string;
}

export interface BootstrapView {
  /** Every agent that has bootstrap files. */
  workspaces: Workspace[];
  workspace: Workspace;
  setup: BootstrapSetup;
  /** Over the period: the agent's whole bill, and each file's part of it. */
  usd: number;
  fileUsd: Record<string, number>;
}

/** The filter's home and agent as far as they have files, else this machine's agent with the most text. */
async function view({ home, agent, since, until }: Filter, context: Context): Promise<BootstrapView | null> {
  const { store } = context;
  const found = [];
  for (const { id, name, dropped } of await listHomes(store)) {
    const setups = (await setupsOf(store, id)).filter((setup) => setup.bootstrap.length > 0);
    found.push(
      ...setups.map((setup) => ({ setup, workspace: { home: id, homeName: name, dropped, agent: setup.agent } })),
    );
  }
  const closeness = (workspace: Workspace) =>
    4 * Number(workspace.home === home) +
    2 * Number(workspace.agent === agent) +
    Number(workspace.home === context.home);
  const chars = ({ bootstrap }: BootstrapSetup) => bootstrap.reduce((sum, { text }) => sum + (text?.length ?? 0), 0);
  const [chosen] = found.toSorted(
    (a, b) => closeness(b.workspace) - closeness(a.workspace) || chars(b.setup) - chars(a.setup),
  );
  if (!chosen) return null;

  const { workspace, setup } = chosen;
  const report = await queryReport(store, { home: workspace.home, agent: workspace.agent, since, until });
  const files = report.sources.filter((source) => source.kind === "bootstrap");
  return {
    workspaces: found.map((entry) => entry.workspace),
    workspace,
    setup: { bootstrap: setup.bootstrap, settings: setup.settings, version: setup.version, models: setup.models },
    usd: report.usd,
    fileUsd: Object.fromEntries(files.map(({ name, usd }) => [name, usd])),
  };
}

/** Dollars saved in 30 days, negative for a cost; null where the period has no priced request to replay. */
async function monthlySaving(
  { home, period, change }: { home: number; period: Period; change: Change },
  { store }: Context,
) {
  const history = await loadHistory(store, { home, agent: change.agent, since: period.since, until: period.until });
  const { before, saving, monthFactor } = compare(history, { changes: [changeSchema.parse(change)] });
  return before.usd > 0 ? saving * monthFactor : null;
}

export const bootstrapApi = { view, monthlySaving } satisfies Api;
