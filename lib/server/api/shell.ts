import { runningDashboard } from "../context";
import type { Api } from "../serve";

export const shellApi = {
  status: () => runningDashboard().status(),
  showDemo: (shown: boolean) => runningDashboard().showDemo(shown),
} satisfies Api;
