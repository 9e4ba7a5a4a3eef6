"use client";
import { Download } from "lucide-react";
import { Button } from "./button";
import { download } from "./download";
import { useI18n } from "./i18n";
import { messages } from "./messages";

type ExportRow = Record<string, string | number | null>;

interface ExportButtonsProps {
  /** The file's name, between `clawback-` and its extension. */
  name: string;
  rows(): ExportRow[] | Promise<ExportRow[]>;
}

export function ExportButtons({ name, rows }: ExportButtonsProps) {
  const { t } = useI18n();
  async function saveCsv() {
    const { stringify } = await import("csv-stringify/browser/esm/sync");
    // The BOM makes Excel read Chinese; escaping keeps a name such as "=cmd()" from running.
    download(`clawback-${name}.csv`, stringify(await rows(), { header: true, bom: true, escape_formulas: true }));
  }
  const saveJson = async () => download(`clawback-${name}.json`, JSON.stringify(await rows(), null, 2));
  return (
    <span className="inline-flex">
      <Button variant="ghost" small icon={Download} aria-label={t(messages.exportAs("CSV"))} onClick={saveCsv}>
        CSV
      </Button>
      <Button variant="ghost" small icon={Download} aria-label={t(messages.exportAs("JSON"))} onClick={saveJson}>
        JSON
      </Button>
    </span>
  );
}
