import { sourcesApi } from "@/lib/server/api/sources";
import { serve } from "@/lib/server/serve";

export const POST = serve(sourcesApi);
