"use client";
// What is true of every page: the demo is on, an import is running, the server is gone.
import { Button } from "@/components/ui/button";
import { useI18n } from "@/components/ui/i18n";
import { ErrorNotice } from "@/components/ui/notice";
import { useDemoSwitch } from "./demo-switch";
import { messages } from "./messages";
import { useStatus } from "./status";
import { isWorthShowing, SyncProgressBar } from "./sync-progress";

export function Banners() {
  const { t } = useI18n();
  const { demo, progress, error, unreachable, choices } = useStatus();
  const demoSwitch = useDemoSwitch();
  const failure = unreachable ?? error ?? demoSwitch.error;
  return (
    <>
      {demo && (
        <div className="flex items-center justify-between gap-4 border-b bg-accent-soft px-4 py-1.5 sm:px-8">
          <p>
            <strong className="font-semibold text-accent">{t(messages.demo)}</strong> {t(messages.demoMeans)}
          </p>
          <Button small busy={demoSwitch.pending} onClick={() => demoSwitch.show(false)}>
            {t(messages.leaveDemo)}
          </Button>
        </div>
      )}
      {failure && (
        <div className="px-4 pt-4 sm:px-8">
          <ErrorNotice error={failure} />
        </div>
      )}
      {progress && choices.range && isWorthShowing(progress) && (
        <div className="fixed right-4 bottom-4 z-20 w-72 rounded-xl border bg-surface p-4 shadow-float">
          <SyncProgressBar progress={progress} />
        </div>
      )}
    </>
  );
}
