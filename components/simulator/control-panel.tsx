"use client";
import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { useFilteredHref } from "@/components/shell/filter";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { useI18n } from "@/components/ui/i18n";
import type { Change, Scenario } from "@/lib/openclaw/scenario";
import type { Controls } from "./api";
import { CONTROL_GROUPS, type GroupName } from "./control-table";
import { messages } from "./messages";
import { presetsFor } from "./presets";
import { settingsIn, withChanges, withSettings } from "./scenario-link";
import { ModelField, SettingControl, SwitchRow } from "./setting-control";

interface PanelProps {
  controls: Controls;
  scenario: Scenario;
  onChange(scenario: Scenario): void;
}

const GROUP_OF_CHANGE: Partial<Record<Change["type"], GroupName>> = {
  skill: "prompt",
  tool: "prompt",
  "mcp-server": "prompt",
  "mcp-tool": "prompt",
  "mcp-include": "prompt",
  "model-cache": "cache",
  "cron-model": "models",
};

export function ControlPanel(props: PanelProps) {
  const { controls, scenario, onChange } = props;
  const { t } = useI18n();
  const values = settingsIn(scenario);
  const settings = { ...controls.settings, ...values };
  const groups = Object.entries(CONTROL_GROUPS) as [GroupName, (typeof CONTROL_GROUPS)[GroupName]][];
  const reset = (
    <Button variant="ghost" small disabled={scenario.changes.length === 0} onClick={() => onChange({ changes: [] })}>
      {t(messages.reset)}
    </Button>
  );
  return (
    <Card flush className="lg:sticky lg:top-4 lg:max-h-[calc(100dvh-9rem)] lg:overflow-y-auto!">
      <div className="flex items-center justify-between gap-3 px-4 pt-3.5 pb-2.5 sm:px-5">
        <h2 className="font-semibold text-[15px]">{t(messages.tryAChange)}</h2>
        {reset}
      </div>
      <div className="flex flex-wrap gap-1.5 px-4 pb-4 sm:px-5">
        {presetsFor(controls).map(({ name, changes }) => (
          <Button key={name.en} small onClick={() => onChange({ changes })}>
            {t(name)}
          </Button>
        ))}
      </div>
      {groups.map(([group, rows]) => {
        const isChanged =
          rows.some(({ key }) => key in values) || scenario.changes.some(({ type }) => GROUP_OF_CHANGE[type] === group);
        return (
          <details key={group} open={group === "models" || undefined} className="group border-t">
            <summary className="flex list-none items-center gap-2 px-4 py-3 font-semibold hover:bg-subtle sm:px-5">
              <ChevronRight aria-hidden className="size-3.5 text-muted transition-transform group-open:rotate-90" />
              <span className="flex-1">{t(messages[`${group}Group`])}</span>
              {isChanged && <Badge tone="accent">{t(messages.changed)}</Badge>}
            </summary>
            <div className="flex flex-col gap-4 px-4 pt-1 pb-5 sm:px-5">
              {group === "prompt" && <Switches {...props} />}
              {rows.map((control, at) =>
                control.shownIf?.(settings) === false ? null : (
                  <SettingControl
                    // biome-ignore lint/suspicious/noArrayIndexKey: the table is fixed, and one setting can have several rows.
                    key={at}
                    {...{ control, controls, settings }}
                    changed={control.key in values}
                    onChange={(value) => {
                      const isToday = JSON.stringify(value) === JSON.stringify(controls.settings[control.key]);
                      onChange(withSettings(scenario, { [control.key]: isToday ? undefined : value }));
                    }}
                  />
                ),
              )}
              {group === "models" && <OwnModels {...props} />}
            </div>
          </details>
        );
      })}
    </Card>
  );
}

/** A model for each cron job, and for each agent where there are several. */
function OwnModels({ controls: { jobs, agents, models }, scenario, onChange }: PanelProps) {
  const { t } = useI18n();
  return (
    <>
      {jobs.map((job) => {
        const isOwn = (change: Change) => change.type === "cron-model" && change.job === job.id;
        const chosen = scenario.changes.find(isOwn);
        const choose = (model: string | null) =>
          onChange(withChanges(scenario, isOwn, model ? [{ type: "cron-model", job: job.id, model }] : []));
        return (
          <ModelField
            key={job.id}
            label={t(messages.jobModel(job.name))}
            models={models}
            value={chosen?.type === "cron-model" ? chosen.model : null}
            unset={t(messages.asToday)}
            onChange={choose}
          />
        );
      })}
      {agents.length > 1 &&
        agents.map(({ name }) => (
          <ModelField
            key={name}
            label={t(messages.agentModel(name))}
            models={models}
            value={settingsIn(scenario, name).chatModel ?? null}
            unset={t(messages.asAbove)}
            onChange={(model) => onChange(withSettings(scenario, { chatModel: model ?? undefined }, name))}
          />
        ))}
    </>
  );
}

function Switches({ controls, scenario, onChange }: PanelProps) {
  const { t } = useI18n();
  const hrefTo = useFilteredHref();
  const groups = [
    { type: "skill", unused: controls.unusedSkills, label: messages.dropSkills },
    { type: "tool", unused: controls.unusedTools, label: messages.dropTools },
  ];
  return (
    <>
      {groups.map(({ type, unused, label }) => {
        const isOwn = (change: Change) => change.type === type;
        return (
          unused.length > 0 && (
            <SwitchRow
              key={type}
              label={t(label(unused.length))}
              checked={scenario.changes.some(isOwn)}
              onChange={(on) => onChange(withChanges(scenario, isOwn, on ? unused : []))}
            />
          )
        );
      })}
      {controls.servers.map(({ name, enabled: today }) => {
        const isOwn = (change: Change) => change.type === "mcp-server" && change.name === name;
        const choose = (enabled: boolean) =>
          onChange(withChanges(scenario, isOwn, enabled === today ? [] : [{ type: "mcp-server", name, enabled }]));
        return (
          <SwitchRow
            key={name}
            label={t(messages.server(name))}
            checked={scenario.changes.some(isOwn) !== today}
            onChange={choose}
          />
        );
      })}
      <p className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
        <Link className="link" href={hrefTo("/skills")}>
          {t(messages.toBoard)}
        </Link>
        <Link className="link" href={hrefTo("/bootstrap")}>
          {t(messages.toBootstrap)}
        </Link>
      </p>
    </>
  );
}
