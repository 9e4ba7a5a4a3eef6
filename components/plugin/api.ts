import { connect } from "@/components/shell/api";
import type { pluginApi } from "@/lib/server/api/plugin";

export const plugin = connect<typeof pluginApi>("plugin");

export type PluginStatus = Awaited<ReturnType<typeof plugin.status>>;
export type TrialResult = Awaited<ReturnType<typeof plugin.trial>>;
