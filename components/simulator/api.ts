import { connect } from "@/components/shell/api";
import type { simulatorApi } from "@/lib/server/api/simulator";

export const api = connect<typeof simulatorApi>("simulator");

export type Controls = NonNullable<Awaited<ReturnType<typeof api.controls>>>;
