import { overviewApi } from "@/lib/server/api/overview";
import { serve } from "@/lib/server/serve";

export const POST = serve(overviewApi);
