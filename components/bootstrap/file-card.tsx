"use client";
// One file, in four views.
import { useMemo } from "react";
import { Card } from "@/components/ui/card";
import { type I18n, useI18n } from "@/components/ui/i18n";
import { Segmented } from "@/components/ui/segmented";
import { setUrlParams, useUrlChoice } from "@/components/ui/url-state";
import { baseName, versionLoads } from "@/lib/openclaw/bootstrap/loading";
import { injectedInChat } from "@/lib/openclaw/bootstrap/overview";
import { findRepeats, withoutRepeats } from "@/lib/openclaw/bootstrap/repeats";
import { sectionsOf } from "@/lib/openclaw/bootstrap/sections";
import type { Range } from "@/lib/openclaw/bootstrap/slices";
import type { BootstrapView } from "@/lib/server/api/bootstrap";
import type { Text } from "@/lib/text/text";
import { setDraft, useDrafts } from "./drafts";
import { Editor } from "./editor";
import type { FileRow } from "./file-table";
import { messages } from "./messages";
import { RepeatsView } from "./repeats-view";
import { SectionsView } from "./sections-view";
import { TextView } from "./text-view";

export const FILE_CARD_ID = "bootstrap-file";

const VIEWS = ["text", "sections", "repeats", "edit"] as const;
const CUT_REASONS = { file: messages.cutByFile, total: messages.cutByTotal, "user-file": messages.cutByUserCap };
const NOTHING: Range[] = [];

function verdictOn({ file, sent }: FileRow, version: string, f: I18n["f"]): Text {
  if (!sent)
    return versionLoads(baseName(file), version) ? messages.idle(file.name) : messages.retired(file.name, version);
  if (sent.lostChars === 0) return messages.fits(f.count(sent.cap));
  return CUT_REASONS[sent.capBy](f.count(sent.lostChars), f.count(sent.cap));
}

const showText = (file: string, offset: number) =>
  setUrlParams({ file, view: null, at: String(offset) }, { push: true });

export function FileCard({ view, row }: { view: BootstrapView; row: FileRow }) {
  const { t, f } = useI18n();
  const [shown, show] = useUrlChoice("view", VIEWS);
  const { file, sent } = row;
  const { setup } = view;
  const kept = sent?.kept ?? NOTHING;
  const sections = useMemo(() => sectionsOf(file, kept), [file, kept]);
  const allRepeats = useMemo(() => findRepeats(setup.bootstrap, injectedInChat(setup)), [setup]);
  const repeats = allRepeats.filter(({ copies }) => copies.some((copy) => copy.file === file.name));
  const usdPerToken = sent?.tokens ? row.usd / sent.tokens : 0;

  const editing = useDrafts().has(file.localPath);
  const removable = !editing && repeats.some(({ copies }) => copies.slice(1).some((copy) => copy.file === file.name));
  function removeRepeats() {
    setDraft(file.localPath, { base: file.text ?? "", text: withoutRepeats(file, repeats) });
    show("edit");
  }
  const options = VIEWS.map((value) => {
    const count = value === "repeats" && repeats.length > 0 ? ` (${f.count(repeats.length)})` : "";
    return { value, label: t(messages[value]) + count };
  });
  return (
    <div id={FILE_CARD_ID} className="min-w-0 scroll-mt-4">
      <Card
        title={file.name}
        description={t(verdictOn(row, setup.version.version, f))}
        actions={<Segmented label={t(messages.view)} value={shown} options={options} onChange={show} />}
        flush={shown === "sections" || shown === "repeats"}
      >
        {shown === "text" && (
          <TextView name={file.name} text={file.text?.trimEnd() ?? ""} kept={kept} sections={sections} />
        )}
        {shown === "sections" && (
          <SectionsView
            sections={sections}
            usdPerToken={usdPerToken}
            onShow={(offset) => showText(file.name, offset)}
          />
        )}
        {shown === "repeats" && (
          <RepeatsView
            repeats={repeats}
            usdPerToken={usdPerToken}
            onShow={(copy) => showText(copy.file, copy.range[0])}
            onRemove={removable ? removeRepeats : undefined}
          />
        )}
        {shown === "edit" && <Editor view={view} row={row} />}
      </Card>
    </div>
  );
}
