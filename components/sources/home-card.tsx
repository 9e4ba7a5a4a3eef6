"use client";
import { useState } from "react";
import { homeLabel } from "@/components/shell/home-label";
import { messages as shell } from "@/components/shell/messages";
import { useStatus } from "@/components/shell/status";
import { useAction } from "@/components/shell/use-query";
import { messages as treemap } from "@/components/treemap/messages";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { useI18n } from "@/components/ui/i18n";
import { useUrlParam } from "@/components/ui/url-state";
import { WarningList } from "@/components/ui/warning-list";
import { api, type Home } from "./api";
import { FileTable } from "./file-table";
import { FILE_STATES, messages, VERSION_BASES } from "./messages";

export function HomeCard({ home }: { home: Home }) {
  const { t, f } = useI18n();
  const { demo } = useStatus();
  const [dialog, setDialog] = useState<"version" | "forget" | null>(null);
  const [filesOf, showFilesOf] = useUrlParam("files");
  const showsFiles = filesOf === String(home.id);
  const close = () => setDialog(null);
  const fileCounts = (["read", "gone", "skipped", "damaged"] as const)
    .filter((state) => state === "read" || home.fileCounts[state] > 0)
    .map((state) => `${t(FILE_STATES[state])} ${f.count(home.fileCounts[state])}`);
  const version = (
    <>
      {home.version?.version}{" "}
      <button type="button" className="link font-normal" onClick={() => setDialog("version")}>
        {t(messages.change)}
      </button>
    </>
  );
  const facts = [
    { name: messages.version, value: version, hint: home.version && t(VERSION_BASES[home.version.basis]) },
    {
      name: shell.sessions,
      value: f.count(home.sessions),
      hint: home.agents.length > 0 && t(messages.agents(f.list(home.agents))),
    },
    { name: treemap.cost, value: f.money(home.usd), hint: t(treemap.requestCount(home.requests, f)) },
    {
      name: messages.files,
      value: f.count(Object.values(home.fileCounts).reduce((sum, count) => sum + count)),
      hint: fileCounts.join(" · "),
    },
  ];
  const title = (
    <>
      {t(homeLabel(home.name))}
      <Badge tone={home.dropped ? "neutral" : "good"}>{t(home.dropped ? messages.imported : messages.followed)}</Badge>
    </>
  );
  const actions = (
    <>
      <ButtonLink small href={`/?home=${home.id}`}>
        {t(shell.overview)}
      </ButtonLink>
      <Button small aria-expanded={showsFiles} onClick={() => showFilesOf(showsFiles ? "" : String(home.id))}>
        {t(showsFiles ? messages.hideFiles : messages.showFiles)}
      </Button>
      {!demo && (
        <Button small variant="danger" onClick={() => setDialog("forget")}>
          {t(messages.forget)}
        </Button>
      )}
    </>
  );
  return (
    <Card flush title={title} description={!home.dropped && home.path} actions={actions}>
      <div className="flex flex-col gap-4 px-4 pt-1 pb-5 sm:px-5">
        <dl className="grid grid-cols-2 gap-4 md:grid-cols-4">
          {facts.map(({ name, value, hint }) => (
            <div key={name.en} className="min-w-0 wrap-anywhere">
              <dt className="text-muted text-xs">{t(name)}</dt>
              <dd className="my-0.5 font-semibold">{value}</dd>
              <dd className="text-muted text-xs">{hint}</dd>
            </div>
          ))}
        </dl>
        <WarningList warnings={home.warnings} />
      </div>
      {showsFiles && <FileTable home={home.id} />}
      {dialog === "version" && <VersionDialog home={home} onClose={close} />}
      {dialog === "forget" && <ForgetDialog home={home} onClose={close} />}
    </Card>
  );
}

function VersionDialog({ home, onClose }: { home: Home; onClose(): void }) {
  const { t } = useI18n();
  const save = useAction(api.setVersion);
  async function submit(form: FormData) {
    if (await save.run({ home: home.id, version: String(form.get("version")).trim() || null })) onClose();
  }
  return (
    <FormDialog
      title={t(messages.version)}
      submitLabel={t(shell.save)}
      action={save}
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="text-muted">{t(messages.versionMatters)}</p>
      <Field label={t(messages.version)} hint={t(messages.versionHint)}>
        <Input name="version" defaultValue={home.userVersion ?? ""} placeholder={home.version?.version} />
      </Field>
    </FormDialog>
  );
}

function ForgetDialog({ home, onClose }: { home: Home; onClose(): void }) {
  const { t } = useI18n();
  const forget = useAction(api.forget);
  return (
    <FormDialog
      danger
      title={t(messages.forgetHome(t(homeLabel(home.name))))}
      submitLabel={t(messages.forget)}
      action={forget}
      onSubmit={async () => (await forget.run(home.id)) && onClose()}
      onClose={onClose}
    >
      <p>{t(messages.forgetMeans)}</p>
      <p>{t(messages.onlyCopy)}</p>
    </FormDialog>
  );
}
