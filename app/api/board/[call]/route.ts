import { boardApi } from "@/lib/server/api/board";
import { serve } from "@/lib/server/serve";

export const POST = serve(boardApi);
