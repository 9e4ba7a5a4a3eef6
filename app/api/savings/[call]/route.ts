import { savingsApi } from "@/lib/server/api/savings";
import { serve } from "@/lib/server/serve";

export const POST = serve(savingsApi);
