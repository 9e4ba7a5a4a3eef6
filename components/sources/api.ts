import { connect } from "@/components/shell/api";
import type { sourcesApi } from "@/lib/server/api/sources";

export const api = connect<typeof sourcesApi>("sources");

export type Sources = Awaited<ReturnType<typeof api.homes>>;

export type Home = Sources["homes"][number];
