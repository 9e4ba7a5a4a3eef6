import { connect } from "@/components/shell/api";
import type { sessionsApi } from "@/lib/server/api/sessions";

export const api = connect<typeof sessionsApi>("sessions");

export type Session = NonNullable<Awaited<ReturnType<typeof api.session>>>;
