"use client";
import { Download } from "lucide-react";
import { useDeferredValue, useMemo, useState } from "react";
import { profiles } from "@/components/profiles/api";
import { ApplyDialog } from "@/components/profiles/apply-dialog";
import { Button } from "@/components/ui/button";
import { cx } from "@/components/ui/cx";
import { download } from "@/components/ui/download";
import { useI18n } from "@/components/ui/i18n";
import { Notice } from "@/components/ui/notice";
import { baseName } from "@/lib/openclaw/bootstrap/loading";
import { overviewOf } from "@/lib/openclaw/bootstrap/overview";
import { type Range, withText } from "@/lib/openclaw/bootstrap/slices";
import type { Change } from "@/lib/openclaw/scenario";
import type { BootstrapView } from "@/lib/server/api/bootstrap";
import { hasMaskedSecret } from "@/lib/text/secrets";
import { setDraft, useDrafts } from "./drafts";
import { EditMeter } from "./edit-meter";
import type { FileRow } from "./file-table";
import { messages } from "./messages";
import { stretchesOf } from "./stretches";
import { TEXT_BOX, TEXT_STYLE, UNSEEN_STYLE } from "./text-view";

/** Beyond this, laying the text out a second time for the highlight would slow typing. */
const MAX_HIGHLIGHTED_CHARS = 150_000;

export function Editor({ view: { setup, workspace }, row: { file, sent } }: { view: BootstrapView; row: FileRow }) {
  const { t } = useI18n();
  const [saving, setSaving] = useState(false);
  const onDisk = file.text ?? "";
  const draft = useDrafts().get(file.localPath);
  const { base, text } = draft ?? { base: onDisk, text: onDisk };
  const edited = useMemo(() => {
    const bootstrap = setup.bootstrap.map((other) => (other === file ? withText(file, text) : other));
    return overviewOf({ ...setup, bootstrap }).find((entry) => entry.file.name === file.name)?.sent ?? null;
  }, [setup, file, text]);

  const changeTo = (to: string): Change => ({
    type: "bootstrap-file",
    agent: workspace.agent,
    name: file.name,
    text: to,
  });
  const settled = useDeferredValue(text);
  // A text box knows only LF, but a CR counts against the cap too.
  const type = (typed: string) =>
    setDraft(file.localPath, { base, text: base.includes("\r\n") ? typed.replaceAll("\n", "\r\n") : typed });
  const discard = () => setDraft(file.localPath, null);

  return (
    <div className="grid gap-5 lg:grid-cols-[minmax(0,1fr)_18rem]">
      <div className="flex min-w-0 flex-col gap-2">
        {base !== onDisk && !saving && <Notice tone="warn">{t(messages.changedOnDisk)}</Notice>}
        <TextBox label={t(messages.editorOf(file.name))} text={text} kept={edited?.kept} onChange={type} />
        {hasMaskedSecret(onDisk) && <p className="text-muted text-xs">{t(messages.masked)}</p>}
      </div>
      <div className="flex min-w-0 flex-col gap-4">
        {sent && edited && (
          <EditMeter home={workspace.home} before={sent} after={edited} change={draft && changeTo(settled)} />
        )}
        <div className="flex flex-wrap gap-2">
          <Button variant="primary" disabled={!draft} onClick={() => setSaving(true)}>
            {t(messages.save)}
          </Button>
          {workspace.dropped && !hasMaskedSecret(text) && (
            <Button icon={Download} disabled={!draft} onClick={() => download(baseName(file), text)}>
              {t(messages.download)}
            </Button>
          )}
          <Button variant="ghost" disabled={!draft} onClick={discard}>
            {t(messages.discard)}
          </Button>
        </div>
      </div>
      {saving && (
        <ApplyDialog
          title={t(messages.saveTitle(file.name))}
          api={profiles}
          home={workspace.home}
          input={{ scenario: { changes: [changeTo(text)] } }}
          onApplied={discard}
          onClose={() => setSaving(false)}
        />
      )}
    </div>
  );
}

interface TextBoxProps {
  label: string;
  text: string;
  kept: readonly Range[] | undefined;
  onChange(text: string): void;
}

/** A text area over an invisible copy of its text, which carries the highlight and gives the area its height. */
function TextBox({ label, text, kept, onChange }: TextBoxProps) {
  const highlighted = text.length <= MAX_HIGHLIGHTED_CHARS;
  const length = text.trimEnd().length;
  return (
    <div className={cx(TEXT_BOX, "outline-accent has-focus-visible:outline-2")}>
      <div className={cx("relative", highlighted ? "min-h-full" : "h-full")}>
        {highlighted && (
          <div aria-hidden className={cx(TEXT_STYLE, "text-transparent")}>
            {stretchesOf(length, kept ?? [[0, length]]).map(({ start, end, seen }) => (
              <span key={start} className={cx(!seen && UNSEEN_STYLE)}>
                {text.slice(start, end)}
              </span>
            ))}
            {`${text.slice(length)}\n`}
          </div>
        )}
        <textarea
          aria-label={label}
          spellCheck={false}
          value={text.replaceAll("\r\n", "\n")}
          onChange={({ target }) => onChange(target.value)}
          className={cx(
            TEXT_STYLE,
            "absolute inset-0 size-full resize-none outline-none!",
            highlighted && "overflow-hidden",
          )}
        />
      </div>
    </div>
  );
}
