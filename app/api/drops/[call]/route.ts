import { dropsApi } from "@/lib/server/api/drops";
import { serve } from "@/lib/server/serve";

export const POST = serve(dropsApi);
