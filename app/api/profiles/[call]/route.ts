import { profilesApi } from "@/lib/server/api/profiles";
import { serve } from "@/lib/server/serve";

export const POST = serve(profilesApi);
