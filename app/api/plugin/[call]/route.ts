import { pluginApi } from "@/lib/server/api/plugin";
import { serve } from "@/lib/server/serve";

export const POST = serve(pluginApi);
