"use client";
import { CommandLine } from "@/components/profiles/command-line";
import { useAction, useQuery } from "@/components/shell/use-query";
import { FormDialog } from "@/components/ui/dialog";
import { useI18n } from "@/components/ui/i18n";
import { Loaded, Skeleton } from "@/components/ui/states";
import { api } from "./api";
import { messages } from "./messages";

/** Shows the command that measuring a server runs, and runs it on a click. */
export function MeasureDialog({ home, server, onClose }: { home: number; server: string; onClose(): void }) {
  const { t, f } = useI18n();
  const plan = useQuery(api.planMeasuring, { home, server });
  const measure = useAction(api.measure);
  async function run() {
    if (plan.data && (await measure.run({ home, server, id: plan.data.id }))) onClose();
  }
  return (
    <FormDialog
      title={t(messages.actionOn(t(messages.measure), server))}
      submitLabel={t(messages.measure)}
      action={measure}
      onSubmit={run}
      onClose={onClose}
    >
      <Loaded query={plan} fallback={<Skeleton className="h-24" />}>
        {({ kind, line, folder, passes }) => (
          <>
            <p>{t(kind === "stdio" ? messages.measureRuns : messages.measureConnects)}</p>
            <CommandLine line={line} />
            {folder && <p className="text-muted wrap-anywhere">{t(messages.inFolder(folder))}</p>}
            {passes.length > 0 && <p className="text-muted wrap-anywhere">{t(messages.passes(f.list(passes)))}</p>}
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}
