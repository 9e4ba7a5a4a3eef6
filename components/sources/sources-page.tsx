"use client";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useDemoSwitch } from "@/components/shell/demo-switch";
import { DropZone } from "@/components/shell/import/drop-zone";
import { messages as shell } from "@/components/shell/messages";
import { useStatus } from "@/components/shell/status";
import { useAction, useQuery } from "@/components/shell/use-query";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { FormDialog } from "@/components/ui/dialog";
import { useI18n } from "@/components/ui/i18n";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Conclusion, Page } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { api, type Sources } from "./api";
import { HomeCard } from "./home-card";
import { messages } from "./messages";
import { Prices } from "./prices";

export function SourcesPage() {
  const { t } = useI18n();
  const sources = useQuery(api.homes, null);
  const { demo } = useStatus();
  const demoSwitch = useDemoSwitch();
  const toolbar = !demo && (
    <Button busy={demoSwitch.pending} onClick={() => demoSwitch.show(true)}>
      {t(shell.openDemo)}
    </Button>
  );
  return (
    <Page title={t(shell.sources)} toolbar={toolbar}>
      <ErrorNotice error={demoSwitch.error} />
      <Loaded query={sources}>
        {(data) => (
          <>
            <Headline sources={data} />
            {data.unreadHome && <UnreadHome path={data.unreadHome} />}
            {data.homes.map((home) => (
              <HomeCard key={home.id} home={home} />
            ))}
            <Prices />
            <DropZone />
            {data.homes.length > 0 && !demo && <DeleteEverything dataDir={data.dataDir} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Headline({ sources: { homes } }: { sources: Sources }) {
  const { t, f } = useI18n();
  const files = homes.reduce((sum, { fileCounts }) => sum + fileCounts.read + fileCounts.gone + fileCounts.damaged, 0);
  const warnings = homes.reduce((sum, home) => sum + home.warnings.length, 0);
  return (
    <Conclusion detail={t(messages.readOnly)}>
      {t(homes.length > 0 ? messages.summary(files, homes.length, warnings, f) : messages.nothingRead)}
    </Conclusion>
  );
}

function UnreadHome({ path }: { path: string }) {
  const { t } = useI18n();
  const read = useAction(api.readOwnHome);
  return (
    <>
      <Notice
        action={
          <Button small busy={read.pending} onClick={() => read.run(null)}>
            {t(messages.readIt)}
          </Button>
        }
      >
        {t(messages.unread(path))}
      </Notice>
      <ErrorNotice error={read.error} />
    </>
  );
}

function DeleteEverything({ dataDir }: { dataDir: string }) {
  const { t } = useI18n();
  const [asking, setAsking] = useState(false);
  const remove = useAction(api.deleteEverything);
  const title = t(messages.deleteEverything);
  return (
    <Card
      title={t(messages.yourData)}
      description={t(messages.keptIn(dataDir))}
      actions={
        <Button variant="danger" icon={Trash2} onClick={() => setAsking(true)}>
          {title}
        </Button>
      }
    >
      <p className="text-muted text-xs">{t(messages.onlyCopy)}</p>
      {asking && (
        <FormDialog
          danger
          title={title}
          submitLabel={title}
          action={remove}
          onClose={() => setAsking(false)}
          onSubmit={async () => (await remove.run(null)) && setAsking(false)}
        >
          <p>{t(messages.deleteMeans)}</p>
          <p>{t(messages.onlyCopy)}</p>
        </FormDialog>
      )}
    </Card>
  );
}
