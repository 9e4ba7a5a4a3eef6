"use client";
import { FileUp, FolderUp, Lock, Upload } from "lucide-react";
import { useRef } from "react";
import { Button } from "@/components/ui/button";
import { useI18n } from "@/components/ui/i18n";
import { EmptyState } from "@/components/ui/states";
import { pickedFiles } from "./chosen-files";
import { useImport } from "./import-context";
import { messages } from "./messages";

/** Says what can be dropped, and has the pickers. The drop itself is taken anywhere on the page. */
export function DropZone() {
  const { t } = useI18n();
  const pickers = (
    <>
      <Picker folder />
      <Picker />
    </>
  );
  return (
    <div className="flex flex-col gap-2.5">
      <EmptyState icon={Upload} title={t(messages.dropHere)} action={pickers}>
        {t(messages.accepted)}
      </EmptyState>
      <p className="flex justify-center gap-1.5 text-muted text-xs">
        <Lock aria-hidden className="mt-0.5 size-3 shrink-0" />
        {t(messages.staysHere)}
      </p>
    </div>
  );
}

function Picker({ folder = false }: { folder?: boolean }) {
  const { t } = useI18n();
  const { start } = useImport();
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={folder ? FolderUp : FileUp} onClick={() => input.current?.click()}>
        {t(folder ? messages.chooseFolder : messages.chooseFiles)}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        {...(folder && { webkitdirectory: "" })}
        onChange={({ target }) => {
          start(pickedFiles(target.files ?? []));
          target.value = "";
        }}
      />
    </>
  );
}
