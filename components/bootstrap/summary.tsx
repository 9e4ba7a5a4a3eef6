"use client";
// The page's conclusion, the two remedies for a cut, and the totals.
import Link from "next/link";
import { useState } from "react";
import { profiles } from "@/components/profiles/api";
import { ApplyDialog } from "@/components/profiles/apply-dialog";
import { BasisBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { useI18n } from "@/components/ui/i18n";
import { Notice } from "@/components/ui/notice";
import { Conclusion } from "@/components/ui/page";
import { Stat, Stats } from "@/components/ui/stat";
import { setUrlParams } from "@/components/ui/url-state";
import { capsToFit, injectedInChat } from "@/lib/openclaw/bootstrap/overview";
import type { Change } from "@/lib/openclaw/scenario";
import { has } from "@/lib/openclaw/versions";
import type { BootstrapView } from "@/lib/server/api/bootstrap";
import { useMonthlySaving } from "./api";
import { FILE_CARD_ID } from "./file-card";
import type { FileRow } from "./file-table";
import { messages } from "./messages";

const sumOf = <T,>(items: T[], value: (item: T) => number): number => items.reduce((sum, item) => sum + value(item), 0);

export function Summary({ view, rows, worst }: { view: BootstrapView; rows: FileRow[]; worst: FileRow }) {
  const { t, f } = useI18n();
  const { settings, version } = view.setup;
  const chat = injectedInChat(view.setup);
  const cut = rows.flatMap(({ sent }) => (sent && sent.lostChars > 0 ? sent : []));
  const lost = sumOf(cut, (file) => file.lostChars);
  const tokens = sumOf(chat, (file) => file.tokens);
  const usd = sumOf(Object.values(view.fileUsd), (dollars) => dollars);

  const [only, second] = cut;
  const conclusion = second
    ? messages.cutMany(cut.length, f.count(lost))
    : only
      ? messages.cutOne(f.percent(only.lostChars / only.rawChars), only.name)
      : messages.whole(f.count(tokens));
  const detail =
    version.basis === "inferred" ? (
      <>
        {t(messages.rulesOfGuess(version.version))}{" "}
        <Link href="/sources" className="link">
          {t(messages.setVersion)}
        </Link>
      </>
    ) : (
      t(messages.rulesOf(version.version))
    );
  return (
    <>
      <Conclusion detail={detail}>{t(conclusion)}</Conclusion>
      <Remedies view={view} worst={worst.file.name} />
      <Stats>
        <Stat label={t(messages.perRequest)} value={f.count(tokens)} basis="estimated" hint={t(messages.inChats)} />
        <Stat
          label={t(messages.periodCost)}
          value={f.money(usd)}
          basis="estimated"
          hint={t(view.usd > 0 ? messages.shareOfBill(f.percent(usd / view.usd)) : messages.noRequests)}
        />
        <Stat
          label={t(messages.charsSent)}
          value={f.count(sumOf(chat, (file) => file.injectedChars))}
          hint={t(messages.ofTotalCap(f.count(settings.bootstrapTotalMaxChars)))}
        />
        <Stat label={t(messages.charsLost)} value={f.count(lost)} tone={lost > 0 ? "bad" : "good"} />
      </Stats>
    </>
  );
}

function Remedies({ view: { setup, workspace }, worst }: { view: BootstrapView; worst: string }) {
  const { t, f } = useI18n();
  // The dialog outlives the remedy, which is gone once it has been applied.
  const [applying, setApplying] = useState<Change>();
  const caps = capsToFit(setup);
  // Early releases have one cap for all agents, so there the change and its price are for all.
  const agent = has(setup.version.version, "agentOverrides") ? workspace.agent : undefined;
  const change: Change | undefined = caps ? { type: "settings", agent, values: caps } : undefined;
  const saving = useMonthlySaving(workspace.home, change).data;
  const price = typeof saving === "number" && t(messages.capPrice(f.money(-saving)));

  const settings = { ...setup.settings, ...caps };
  const { bootstrapMaxChars, bootstrapTotalMaxChars } = settings;
  const staysCut = injectedInChat({ ...setup, settings }).some((file) => file.truncated && file.capBy === "user-file");
  const offer = caps?.bootstrapTotalMaxChars
    ? messages.raiseBothCaps(f.count(bootstrapMaxChars), f.count(bootstrapTotalMaxChars))
    : messages.raiseCapTo(f.count(bootstrapMaxChars));
  function shorten() {
    setUrlParams({ file: worst, view: "edit", at: null });
    document.getElementById(FILE_CARD_ID)?.scrollIntoView();
  }
  const tooLarge = injectedInChat(setup).some((file) => file.lostChars > 0 && file.capBy !== "user-file");
  const shortenButton = <Button onClick={shorten}>{t(messages.shorten(worst))}</Button>;
  const actions = (
    <span className="flex max-w-full flex-wrap gap-2">
      <Button onClick={() => setApplying(change)}>{t(messages.raiseCap)}</Button>
      {shortenButton}
    </span>
  );
  return (
    <>
      {change && (
        <Notice tone="warn" action={actions}>
          {t(offer)}
          {price}
          {staysCut && t(messages.userFileStaysCut)} {price && <BasisBadge basis="simulated" />}
        </Notice>
      )}
      {!change && tooLarge && (
        <Notice tone="warn" action={shortenButton}>
          {t(messages.tooLarge)}
        </Notice>
      )}
      {applying && (
        <ApplyDialog
          title={t(messages.raiseCapTitle)}
          api={profiles}
          home={workspace.home}
          input={{ scenario: { changes: [applying] } }}
          onClose={() => setApplying(undefined)}
        />
      )}
    </>
  );
}
