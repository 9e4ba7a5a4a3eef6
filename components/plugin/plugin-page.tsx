"use client";
import { useFilter } from "@/components/shell/filter";
import { FilterBar } from "@/components/shell/filter-bar";
import { NeedsData } from "@/components/shell/needs-data";
import { useQuery } from "@/components/shell/use-query";
import { ButtonLink } from "@/components/ui/button";
import { useI18n } from "@/components/ui/i18n";
import { Notice } from "@/components/ui/notice";
import { Conclusion, Page } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import type { Formatters } from "@/lib/text/format";
import type { Text } from "@/lib/text/text";
import { type PluginStatus, plugin, type TrialResult } from "./api";
import { useDraft } from "./draft";
import { GuardSettings } from "./guard-settings";
import { InstallActions, ManualInstall } from "./install-actions";
import { messages } from "./messages";
import { RouterSettings } from "./router-settings";
import { MissedSkills, TrialStats } from "./trial-view";
import { TryMessage } from "./try-message";

function verdict(
  { skills, state, choices }: PluginStatus,
  trial: TrialResult,
  changed: boolean,
  f: Formatters,
): [Text, Text] {
  const { saving, monthly, share } = trial.router;
  const routed = trial.systemTokens + trial.turnTokens;
  if (skills.length === 0) return [messages.noSkills, messages.about];
  if (saving < 0) return [messages.costsMore(f.money(-monthly)), messages.costsMoreWhy];
  if (saving > 0) {
    const running = !changed && state !== "absent" && state !== "off" && choices.router.enabled;
    return [(running ? messages.saves : messages.wouldSave)(f.money(monthly), f.percent(share)), messages.about];
  }
  const fewer = messages.tokensOnly(f.count(trial.stockTokens), f.count(routed));
  return [routed < trial.stockTokens ? fewer : messages.noGain, messages.about];
}

function PluginView({ status }: { status: PluginStatus }) {
  const { t, f } = useI18n();
  const { filter } = useFilter();
  const draft = useDraft(status);
  const { choices } = draft;
  const query = useQuery(plugin.trial, { filter, choices });
  const guarded = choices.guard.maxFailedRepeats !== null || Object.keys(choices.guard.resultCaps).length > 0;
  return (
    <Loaded query={query}>
      {(trial) => {
        const [conclusion, detail] = verdict(status, trial, draft.changed, f);
        return (
          <>
            <Conclusion detail={t(detail)} actions={<InstallActions status={status} draft={draft} />}>
              {t(conclusion)}
            </Conclusion>
            {status.obstacle && (
              <Notice
                tone="warn"
                action={
                  status.versionIsGuess && (
                    <ButtonLink small href="/sources">
                      {t(messages.setVersion)}
                    </ButtonLink>
                  )
                }
              >
                {t(status.obstacle)}
              </Notice>
            )}
            {status.dropped && !status.obstacle && <ManualInstall />}
            <TrialStats trial={trial} guarded={guarded} />
            {status.skills.length > 0 && <TryMessage choices={choices} trial={trial} />}
            <div className="grid grid-cols-1 items-start gap-5 xl:grid-cols-2">
              <RouterSettings draft={draft} skills={status.skills} />
              <GuardSettings draft={draft} tools={status.tools} />
            </div>
            {trial.missed.length > 0 && <MissedSkills missed={trial.missed} draft={draft} />}
          </>
        );
      }}
    </Loaded>
  );
}

function PluginContent() {
  const { filter } = useFilter();
  return <Loaded query={useQuery(plugin.status, { filter })}>{(status) => <PluginView status={status} />}</Loaded>;
}

export function PluginPage() {
  const { t } = useI18n();
  return (
    <Page title={t(messages.title)} toolbar={<FilterBar without={["model", "trigger"]} />}>
      <NeedsData need="home">
        <PluginContent />
      </NeedsData>
    </Page>
  );
}
