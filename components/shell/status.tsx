"use client";
// Polls the server, so that every page follows imports and new turns. A hidden tab does not poll.
import { createContext, type ReactNode, use, useCallback, useEffect, useMemo, useState } from "react";
import type { shellApi } from "@/lib/server/api/shell";
import type { Status } from "@/lib/server/context";
import type { Text } from "@/lib/text/text";
import { connect, failureText } from "./api";

export const shell = connect<typeof shellApi>("shell");

const POLL_MILLISECONDS = { idle: 600, busy: 200 };

interface Refresh {
  /** Changes whenever the server's answers might. */
  version: string;
  /** Makes every query ask again. */
  refresh(): Promise<void>;
}

const StatusContext = createContext<(Status & { unreachable: Text | null }) | null>(null);
// Apart from the status, so that a moving progress bar does not render every query's page again.
const RefreshContext = createContext<Refresh | null>(null);

export function StatusProvider({ initial, children }: { initial: Status; children: ReactNode }) {
  const [status, setStatus] = useState({ ...initial, unreachable: null as Text | null });
  const [refreshes, setRefreshes] = useState(0);

  const poll = useCallback(async () => {
    const news = await shell.status(null).then(
      (next) => ({ ...next, unreachable: null }),
      (error) => ({ unreachable: failureText(error) }),
    );
    setStatus((last) => (JSON.stringify({ ...last, ...news }) === JSON.stringify(last) ? last : { ...last, ...news }));
  }, []);

  const busy = !status.ready || status.progress !== null;
  useEffect(() => {
    let waiting = false;
    const timer = setInterval(
      async () => {
        if (waiting || document.hidden) return;
        waiting = true;
        await poll();
        waiting = false;
      },
      POLL_MILLISECONDS[busy ? "busy" : "idle"],
    );
    return () => clearInterval(timer);
  }, [poll, busy]);

  const refresh = useCallback(async () => {
    await poll();
    setRefreshes((count) => count + 1);
  }, [poll]);
  const version = `${status.revision}/${refreshes}/${status.unreachable ? "offline" : ""}`;
  const refreshValue = useMemo(() => ({ version, refresh }), [version, refresh]);

  return (
    <StatusContext value={status}>
      <RefreshContext value={refreshValue}>{children}</RefreshContext>
    </StatusContext>
  );
}

function provided<T>(value: T | null): T {
  if (!value) throw new Error("StatusProvider is missing.");
  return value;
}

export const useStatus = () => provided(use(StatusContext));

export const useRefresh = () => provided(use(RefreshContext));
