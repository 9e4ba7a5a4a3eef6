"use client";
import { useEffect, useState } from "react";
import { useI18n } from "@/components/ui/i18n";
import { ProgressBar } from "@/components/ui/meter";
import type { PlanQuery } from "@/lib/server/api/savings";
import { savings } from "./api";
import { messages } from "./messages";

const POLL_MS = 250;

/** How far the server has come with a search. */
export function SearchProgress({ query }: { query: PlanQuery }) {
  const { t } = useI18n();
  const [share, setShare] = useState<number | null>(null);
  const key = JSON.stringify(query);
  useEffect(() => {
    let watching = true;
    async function watch() {
      while (watching) {
        // The plan's own query reports a failure.
        const next = await savings.progress(JSON.parse(key)).catch(() => null);
        if (watching) setShare(next || null);
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    }
    void watch();
    return () => {
      watching = false;
    };
  }, [key]);
  return (
    <div className="mx-auto flex w-full max-w-sm flex-col gap-3 py-20 text-center text-muted">
      {t(messages.searching)}
      <ProgressBar label={t(messages.searching)} share={share} />
    </div>
  );
}
