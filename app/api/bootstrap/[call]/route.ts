import { bootstrapApi } from "@/lib/server/api/bootstrap";
import { serve } from "@/lib/server/serve";

export const POST = serve(bootstrapApi);
