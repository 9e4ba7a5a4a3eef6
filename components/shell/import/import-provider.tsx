"use client";
// Takes a drop on any page, and shows the import from upload to result.
import { Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { useI18n } from "@/components/ui/i18n";
import { failureText } from "../api";
import { shell, useRefresh, useStatus } from "../status";
import { type ChosenFile, droppedFiles } from "./chosen-files";
import { ImportContext, type Importer } from "./import-context";
import { ImportDialog, type ImportState } from "./import-dialog";
import { messages } from "./messages";
import { uploadAndImport } from "./upload";

export function ImportProvider({ children }: { children: ReactNode }) {
  const router = useRouter();
  const { refresh } = useRefresh();
  const { demo } = useStatus();
  const [state, setState] = useState<ImportState | null>(null);
  const running = useRef<AbortController | null>(null);

  async function start(files: ChosenFile[] | Promise<ChosenFile[]>) {
    if (running.current) return;
    running.current = new AbortController();
    const { signal } = running.current;
    setState({ step: "uploading", share: null });
    try {
      // The user's own files never go into the demo's store.
      if (demo) await shell.showDemo(false).then(() => router.push("/"));
      const onShare = (share: number) => setState(share < 1 ? { step: "uploading", share } : { step: "importing" });
      const imported = await uploadAndImport(await files, onShare, signal);
      await refresh();
      setState({ step: "done", imported });
    } catch (error) {
      setState(signal.aborted ? null : { step: "failed", error: failureText(error) });
    } finally {
      running.current = null;
    }
  }

  function close() {
    if (state?.step === "uploading") running.current?.abort();
    setState(null);
  }

  return (
    <ImportContext value={{ start, choose: () => setState({ step: running.current ? "importing" : "choosing" }) }}>
      {children}
      <DropOverlay onDrop={start} />
      {state && <ImportDialog state={state} onClose={close} />}
    </ImportContext>
  );
}

function DropOverlay({ onDrop }: { onDrop: Importer["start"] }) {
  const { t } = useI18n();
  // Every element that the pointer crosses sends its own enter and leave.
  const [depth, setDepth] = useState(0);
  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "dragenter") setDepth((count) => count + 1);
    if (event.type === "dragleave") setDepth((count) => Math.max(count - 1, 0));
    if (event.type === "drop") {
      setDepth(0);
      onDrop(droppedFiles(event.dataTransfer));
    }
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, (event) => handle(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  if (depth === 0) return null;
  return (
    <div className="pointer-events-none fixed inset-0 z-40 bg-canvas/85 p-4 backdrop-blur-sm">
      <div className="flex h-full flex-col items-center justify-center gap-3 rounded-2xl border-2 border-accent border-dashed font-semibold text-xl">
        <Upload aria-hidden className="size-8 text-accent" />
        {t(messages.release)}
      </div>
    </div>
  );
}
