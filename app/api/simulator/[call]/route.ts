import { simulatorApi } from "@/lib/server/api/simulator";
import { serve } from "@/lib/server/serve";

export const POST = serve(simulatorApi);
