// The page's half of the one way to call the server. lib/server/serve.ts is the other half.
import type { Answer, Api } from "@/lib/server/serve";
import { type Text, UserError } from "@/lib/text/text";
import { messages } from "./messages";

export type Call<Input, Output> = (input: Input) => Promise<Output>;

type InputOf<Handler> = Handler extends (...args: infer Args) => unknown ? (Args extends [] ? null : Args[0]) : never;

type Client<Handlers extends Api> = {
  [Name in keyof Handlers]: Call<InputOf<Handlers[Name]>, Awaited<ReturnType<Handlers[Name]>>>;
};

/** The functions of `app/api/<area>`, typed as the server declares them. One without input takes `null`. */
export function connect<Handlers extends Api>(area: string): Client<Handlers> {
  const calls: Record<string | symbol, unknown> = {};
  return new Proxy(calls, {
    get: (_, name) => (calls[name] ??= (input: unknown) => send(`/api/${area}/${String(name)}`, input)),
  }) as Client<Handlers>;
}

/** Throws a `UserError` for every kind of failure. */
async function send<Output>(url: string, input: unknown): Promise<Output> {
  const response = await fetch(url, { method: "POST", body: JSON.stringify({ input }) }).catch(() => {
    throw new UserError(messages.offline);
  });
  if (response.status === 401) throw new UserError(messages.signedOut);
  const answer: Answer<Output> = await response.json().catch(() => ({ error: messages.badAnswer(response.status) }));
  if ("error" in answer) throw new UserError(answer.error);
  return answer.value;
}

export const failureText = (error: unknown): Text =>
  error instanceof UserError ? error.text : messages.pageCrashed(String(error));
