"use client";
// What the router and the guard would have done to the user's own history.
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { type Column, DataTable } from "@/components/ui/data-table";
import { useI18n } from "@/components/ui/i18n";
import { Stat, Stats } from "@/components/ui/stat";
import type { TrialResult } from "./api";
import type { Draft } from "./draft";
import { messages } from "./messages";

const NOTHING = "–";

function WorthStat({ label, worth }: { label: string; worth: TrialResult["router"] }) {
  const { t, f } = useI18n();
  if (worth.requests === 0) return <Stat label={label} value={NOTHING} hint={t(messages.noHistory)} />;
  const tone = worth.saving > 0 ? "good" : worth.saving < 0 ? "bad" : undefined;
  return (
    <Stat
      label={label}
      value={f.money(worth.monthly)}
      hint={t(messages.inHistory(f.money(worth.saving)))}
      basis="simulated"
      tone={tone}
    />
  );
}

export function TrialStats({ trial, guarded }: { trial: TrialResult; guarded: boolean }) {
  const { t, f } = useI18n();
  const { systemTokens, turnTokens, stockTokens, uses, offered } = trial;
  return (
    <Stats>
      <Stat
        label={t(messages.skillTokens)}
        value={f.count(systemTokens + turnTokens)}
        hint={t(messages.downFrom(f.count(stockTokens)))}
        basis="estimated"
      />
      {uses > 0 ? (
        <Stat
          label={t(messages.hitRate)}
          value={f.percent(offered / uses)}
          hint={t(messages.hitsOf(f.count(offered), f.count(uses)))}
          basis="simulated"
        />
      ) : (
        <Stat label={t(messages.hitRate)} value={NOTHING} hint={t(messages.noUses)} />
      )}
      <WorthStat label={t(messages.routerWorth)} worth={trial.router} />
      {guarded ? (
        <WorthStat label={t(messages.guardWorth)} worth={trial.guard} />
      ) : (
        <Stat label={t(messages.guardWorth)} value={NOTHING} hint={t(messages.guardOff)} />
      )}
    </Stats>
  );
}

export function MissedSkills({ missed, draft }: { missed: TrialResult["missed"]; draft: Draft }) {
  const { t, f } = useI18n();
  const pin = (skill: string) => draft.setRouter({ alwaysOn: [...new Set([...draft.choices.router.alwaysOn, skill])] });
  const columns: Column<TrialResult["missed"][number]>[] = [
    { key: "skill", header: t(messages.skill), cell: ({ skill }) => skill, sortBy: ({ skill }) => skill },
    {
      key: "message",
      header: t(messages.lastMessage),
      cell: ({ message }) => <span title={message}>{message}</span>,
      hideBelow: "sm",
    },
    {
      key: "misses",
      header: t(messages.missed),
      cell: ({ misses, uses }) => `${f.count(misses)} / ${f.count(uses)}`,
      sortBy: ({ misses }) => misses,
      numeric: true,
      width: 96,
    },
    {
      key: "pin",
      header: t(messages.always),
      cell: ({ skill }) => (
        <Button small onClick={() => pin(skill)}>
          {t(messages.pin)}
        </Button>
      ),
      numeric: true,
      width: 132,
    },
  ];
  return (
    <Card title={t(messages.missedTitle)} description={t(messages.missedHint)} flush>
      <DataTable
        sortParam="sort"
        defaultSort="-misses"
        label={t(messages.missedTitle)}
        columns={columns}
        rows={missed}
        rowKey={({ agent, skill }) => `${agent} ${skill}`}
      />
    </Card>
  );
}
