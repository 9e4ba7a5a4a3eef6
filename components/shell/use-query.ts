"use client";
import { useEffect, useRef, useState } from "react";
import type { Query } from "@/components/ui/states";
import type { Text } from "@/lib/text/text";
import { type Call, failureText } from "./api";
import { messages } from "./messages";
import { useRefresh } from "./status";

interface Outcome<Output> {
  /** The JSON of the input that `data` answers, and of the input that was asked last. */
  answered?: string;
  asked?: string;
  version?: string;
  data?: Output;
  error?: Text;
}

/**
 * Asks the server, and again whenever the input or the user's data changes. An `undefined` input asks nothing.
 * One call is in flight at a time and the latest input goes next, so a slider needs no debouncing.
 */
export function useQuery<Input, Output>(call: Call<Input, Output>, input: NoInfer<Input> | undefined): Query<Output> {
  const { version, refresh } = useRefresh();
  const key: string | undefined = JSON.stringify(input);
  const [outcome, setOutcome] = useState<Outcome<Output>>({});
  const inFlight = useRef(false);

  useEffect(() => {
    if (key === undefined || inFlight.current || (outcome.asked === key && outcome.version === version)) return;
    inFlight.current = true;
    const settle = (next: (last: Outcome<Output>) => Outcome<Output>) => {
      inFlight.current = false;
      setOutcome((last) => ({ ...next(last), asked: key, version }));
    };
    call(JSON.parse(key)).then(
      (data) => settle(() => ({ answered: key, data })),
      (error) => settle((last) => ({ ...last, error: failureText(error) })),
    );
  }, [call, key, version, outcome]);

  if (key === undefined) return { data: undefined, error: null, loading: false, reload: refresh };
  const loading = outcome.answered !== key;
  // The banner already says that the server is gone, and the last answer is still worth showing.
  const silent = outcome.asked !== key || (!loading && outcome.error === messages.offline);
  return { data: outcome.data, error: silent ? null : (outcome.error ?? null), loading, reload: refresh };
}

export interface Action<Input, Output> {
  /** Gives `{ value }`, or null after a failure, which is then in `error`. */
  run(input: Input): Promise<{ value: Output } | null>;
  pending: boolean;
  error: Text | null;
}

/** For calls that change something: every query on the page asks again afterwards. */
export function useAction<Input, Output>(call: Call<Input, Output>): Action<Input, Output> {
  const { refresh } = useRefresh();
  const [state, setState] = useState({ pending: false, error: null as Text | null });
  async function run(input: Input) {
    setState({ pending: true, error: null });
    const outcome = await call(input).then(
      (value) => ({ result: { value }, error: null }),
      (error) => ({ result: null, error: failureText(error) }),
    );
    await refresh();
    setState({ pending: false, error: outcome.error });
    return outcome.result;
  }
  return { run, ...state };
}
