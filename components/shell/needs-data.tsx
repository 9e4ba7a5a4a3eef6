"use client";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useI18n } from "@/components/ui/i18n";
import { ErrorNotice } from "@/components/ui/notice";
import { Conclusion } from "@/components/ui/page";
import { useDemoSwitch } from "./demo-switch";
import { DropZone } from "./import/drop-zone";
import { messages } from "./messages";
import { useStatus } from "./status";
import { SyncProgressBar } from "./sync-progress";

/** Shows its children once there are requests (or just a home); until then, the first import or the first-run page. */
export function NeedsData({ need = "requests", children }: { need?: "requests" | "home"; children: ReactNode }) {
  const { t } = useI18n();
  const { ready, progress, choices } = useStatus();
  if (choices.range || (need === "home" && ready && choices.homes.length > 0)) return children;
  if (ready) return <FirstRun />;
  return (
    <div className="mx-auto mt-[18dvh] flex w-full max-w-md flex-col gap-5">
      <Conclusion detail={t(messages.firstImportHint)}>{t(messages.firstImport)}</Conclusion>
      <SyncProgressBar progress={progress} />
    </div>
  );
}

function FirstRun() {
  const { t } = useI18n();
  const { stateDir } = useStatus();
  const demo = useDemoSwitch();
  return (
    <div className="mx-auto flex w-full max-w-2xl flex-col gap-5 sm:mt-[6dvh]">
      <Conclusion detail={t(stateDir ? messages.homeIsEmpty(stateDir) : messages.noHome)}>
        {t(messages.welcome)}
      </Conclusion>
      <DropZone />
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3 rounded-xl border bg-surface p-5 shadow-card">
        <div className="flex-1 basis-64">
          <h2 className="font-semibold">{t(messages.lookAround)}</h2>
          <p className="mt-0.5 text-muted">{t(messages.demoPitch)}</p>
        </div>
        <Button variant="primary" icon={Play} busy={demo.pending} onClick={() => demo.show(true)}>
          {t(messages.openDemo)}
        </Button>
      </div>
      <ErrorNotice error={demo.error} />
    </div>
  );
}
