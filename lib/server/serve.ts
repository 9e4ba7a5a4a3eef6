// The server's half of the one way that pages call it. components/shell/api.ts is the other half.
import { errorText, isUserError } from "../text/errors";
import type { Text } from "../text/text";
import { type Context, runningDashboard } from "./context";

/** Inputs and results are plain JSON. */
export type Api = Record<string, (input: never, context: Context) => unknown>;

export type Answer<T> = { value: T } | { error: Text };

export async function answer(work: () => unknown): Promise<Response> {
  const headers = { "Cache-Control": "no-store" };
  try {
    return Response.json({ value: (await work()) ?? null }, { headers });
  } catch (error) {
    if (process.env.CLAWBACK_DEBUG) console.error(error);
    return Response.json({ error: errorText(error) }, { headers, status: isUserError(error) ? 422 : 500 });
  }
}

/** The POST handler of `app/api/<area>/[call]/route.ts`. */
export const serve =
  (api: Api) =>
  async (request: Request, route: { params: Promise<{ call: string }> }): Promise<Response> => {
    const { call } = await route.params;
    const handler = Object.hasOwn(api, call) ? api[call] : undefined;
    if (!handler) return new Response(null, { status: 404 });
    return answer(async () => {
      const { input } = (await request.json()) as { input: never };
      return handler(input, await runningDashboard().context());
    });
  };
