"use client";
// Copy, rename, export and delete, for the profile that the board shows.
import { Copy, Download, Pencil, RotateCcw, Trash2 } from "lucide-react";
import { useState } from "react";
import { profiles } from "@/components/profiles/api";
import { useAction } from "@/components/shell/use-query";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { download } from "@/components/ui/download";
import { Field, Input } from "@/components/ui/field";
import { useI18n } from "@/components/ui/i18n";
import { ErrorNotice } from "@/components/ui/notice";
import { FULL, LEAN } from "@/lib/profiles/changes";
import type { BoardProfile } from "./api";
import { messages } from "./messages";
import { showProfile } from "./use-switches";

export function ProfileActions({ home, profile: { name, saved } }: { home: number; profile: BoardProfile }) {
  const { t } = useI18n();
  const [asking, setAsking] = useState<"copy" | "rename" | "delete" | "reset" | null>(null);
  const builtIn = name === FULL || name === LEAN;
  const exportFile = useAction(async () =>
    download(`${name}.clawback.json`, await profiles.exportFile({ home, name })),
  );
  const change = useAction(async (newName: string) => {
    if (asking === "copy" || asking === "rename") showProfile(await profiles[asking]({ home, name, newName }));
    else await profiles.remove({ home, name });
    setAsking(null);
  });
  const removing = asking === "delete" || asking === "reset";
  const button = (action: NonNullable<typeof asking>, icon: typeof Copy) => (
    <Button small variant="ghost" icon={icon} onClick={() => setAsking(action)}>
      {t(messages[action])}
    </Button>
  );
  return (
    <div className="flex flex-wrap items-center gap-1">
      <span className="mr-2 font-medium wrap-anywhere">{name}</span>
      {button("copy", Copy)}
      {!builtIn && button("rename", Pencil)}
      <Button small variant="ghost" icon={Download} onClick={() => exportFile.run(null)}>
        {t(messages.export)}
      </Button>
      {saved && (builtIn ? button("reset", RotateCcw) : button("delete", Trash2))}
      <ErrorNotice error={exportFile.error} />
      {asking && (
        <FormDialog
          title={t(messages.actionOn(t(messages[asking]), name))}
          submitLabel={t(messages[asking])}
          danger={removing}
          action={change}
          onSubmit={(form) => change.run(String(form.get("name")))}
          onClose={() => setAsking(null)}
        >
          {removing ? (
            <p>{t(builtIn ? messages.resetHint : messages.deleteHint)}</p>
          ) : (
            <Field label={t(messages.name)}>
              <Input name="name" required defaultValue={asking === "rename" ? name : `${name} 2`} />
            </Field>
          )}
        </FormDialog>
      )}
    </div>
  );
}
