import { shellApi } from "@/lib/server/api/shell";
import { serve } from "@/lib/server/serve";

export const POST = serve(shellApi);
