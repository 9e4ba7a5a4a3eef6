"use client";
import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { useI18n } from "@/components/ui/i18n";
import { messages } from "./messages";

export function CommandLine({ line }: { line: string }) {
  const { t } = useI18n();
  const [copied, setCopied] = useState(false);
  return (
    <div className="flex items-start gap-2 rounded-lg border bg-subtle/70 py-1.5 pr-1.5 pl-3">
      <code className="min-w-0 flex-1 whitespace-pre-wrap py-1 font-mono text-xs leading-5 wrap-anywhere">{line}</code>
      <Button
        variant="ghost"
        small
        icon={copied ? Check : Copy}
        aria-label={t(copied ? messages.copied : messages.copy)}
        onClick={() => navigator.clipboard.writeText(line).then(() => setCopied(true))}
      />
    </div>
  );
}
