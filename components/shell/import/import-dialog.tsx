"use client";
import { Button, ButtonLink } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useI18n } from "@/components/ui/i18n";
import { messages as common } from "@/components/ui/messages";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { WarningList } from "@/components/ui/warning-list";
import type { Text } from "@/lib/text/text";
import { EVERY } from "../filter";
import { useStatus } from "../status";
import { LabelledProgress, SyncProgressBar } from "../sync-progress";
import { DropZone } from "./drop-zone";
import { messages } from "./messages";
import type { Imported } from "./upload";

export type ImportState =
  | { step: "choosing" }
  | { step: "uploading"; share: number | null }
  | { step: "importing" }
  | { step: "done"; imported: Imported }
  | { step: "failed"; error: Text };

export function ImportDialog({ state, onClose }: { state: ImportState; onClose(): void }) {
  const { t, f } = useI18n();
  const { progress } = useStatus();
  const imported = state.step === "done" ? state.imported : null;
  const home = imported?.homes.length === 1 ? imported.homes[0] : EVERY;
  const footer = (
    <>
      <Button onClick={onClose}>{t(state.step === "uploading" ? common.cancel : common.close)}</Button>
      {imported && imported.requests > 0 && (
        <ButtonLink variant="primary" href={`/sessions?home=${home}`} onClick={onClose}>
          {t(messages.seeSessions)}
        </ButtonLink>
      )}
    </>
  );
  return (
    <Dialog title={t(messages.import)} onClose={onClose} footer={footer}>
      {state.step === "choosing" && <DropZone />}
      {state.step === "uploading" && <LabelledProgress label={t(messages.uploading)} share={state.share} />}
      {state.step === "importing" && <SyncProgressBar progress={progress} />}
      {state.step === "failed" && <ErrorNotice error={state.error} />}
      <div role="status" className="empty:-mt-4">
        {imported && (
          <Notice tone={imported.requests > 0 ? "good" : "info"}>
            {t(
              imported.requests > 0
                ? messages.added(imported.requests, imported.sessions, f)
                : imported.homes.length > 0
                  ? messages.nothingNew
                  : messages.nothingTaken,
            )}
          </Notice>
        )}
      </div>
      {imported && <WarningList warnings={imported.warnings} />}
    </Dialog>
  );
}
