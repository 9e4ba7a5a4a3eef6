"use client";
import { Upload } from "lucide-react";
import { Button } from "@/components/ui/button";
import { useI18n } from "@/components/ui/i18n";
import { useImport } from "./import-context";
import { messages } from "./messages";

export function ImportButton() {
  const { t } = useI18n();
  const { choose } = useImport();
  return (
    <Button small icon={Upload} className="lg:h-8 lg:text-sm" onClick={choose}>
      <span className="max-lg:sr-only">{t(messages.import)}</span>
    </Button>
  );
}
