import { connect } from "@/components/shell/api";
import type { overviewApi } from "@/lib/server/api/overview";

export const api = connect<typeof overviewApi>("overview");

export type Summary = Awaited<ReturnType<typeof api.summary>>;
