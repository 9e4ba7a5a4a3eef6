import { sessionsApi } from "@/lib/server/api/sessions";
import { serve } from "@/lib/server/serve";

export const POST = serve(sessionsApi);
