// The entry of the bundle that OpenClaw loads. It needs nothing of Clawback's at run time.
import { PLUGIN_ID, readOptions } from "../options";
import type { Host } from "./host";
import { registerResultCap } from "./result-cap";
import { registerRetryBlock } from "./retry-block";
import { registerRouter } from "./router";

export default {
  id: PLUGIN_ID,
  register(host: Host): void {
    const { router, guard } = readOptions(host.pluginConfig);
    if (router.enabled) registerRouter(host, router);
    if (Object.keys(guard.resultCaps).length > 0) registerResultCap(host, guard.resultCaps);
    if (guard.maxFailedRepeats) registerRetryBlock(host, guard.maxFailedRepeats);
  },
};
