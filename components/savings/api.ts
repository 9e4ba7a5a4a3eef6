import { connect } from "@/components/shell/api";
import type { savingsApi } from "@/lib/server/api/savings";

export const savings = connect<typeof savingsApi>("savings");

export type PlanView = Awaited<ReturnType<typeof savings.plan>>;
export type FindingsView = Awaited<ReturnType<typeof savings.findings>>;
