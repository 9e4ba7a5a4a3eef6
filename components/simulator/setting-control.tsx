"use client";
// One setting's control, with a line that says whether and how this OpenClaw version can apply it.
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Field, Input } from "@/components/ui/field";
import { useI18n } from "@/components/ui/i18n";
import { Select } from "@/components/ui/select";
import { Slider } from "@/components/ui/slider";
import { Switch } from "@/components/ui/switch";
import type { LeverSupport } from "@/lib/openclaw/config/levers";
import type { SettingKey, Settings } from "@/lib/openclaw/settings";
import { LEVER_LABELS } from "@/lib/text/lever-labels";
import type { Controls } from "./api";
import type { Control } from "./control-table";
import { messages } from "./messages";

interface SettingControlProps {
  control: Control;
  controls: Controls;
  /** Today's settings with the scenario's on top. */
  settings: Settings;
  changed: boolean;
  onChange(value: Settings[SettingKey]): void;
}

export function SettingControl(props: SettingControlProps) {
  const { control, controls, changed } = props;
  return (
    <div className="flex flex-col gap-1.5">
      <ControlInput {...props} />
      <Support support={controls.support[control.key]} version={controls.version} showKeys={changed} />
    </div>
  );
}

function Support({ support, version, showKeys }: { support: LeverSupport; version: string; showKeys: boolean }) {
  const { t } = useI18n();
  if (support.how === "config") {
    return (
      showKeys && (
        <p className="text-muted text-xs wrap-anywhere">
          {t(messages.writtenTo)} <code className="font-mono text-[11px]">{support.keys.join(", ")}</code>
        </p>
      )
    );
  }
  const label =
    support.how === "unavailable"
      ? messages.unavailable(version)
      : messages[support.how === "assumption" ? "assumed" : support.how];
  return (
    <span className="flex">
      <Badge tone={showKeys && support.how === "unavailable" ? "warn" : "neutral"}>{t(label)}</Badge>
    </span>
  );
}

export function SwitchRow(props: {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
  children?: ReactNode;
}) {
  const { children, ...rest } = props;
  return (
    <div className="flex items-center justify-between gap-3">
      <span className="min-w-0 font-medium wrap-anywhere">{children ?? props.label}</span>
      <Switch {...rest} />
    </div>
  );
}

interface ModelFieldProps {
  label: string;
  models: string[];
  value: string | null;
  /** What having no model of its own is called; without it, a model must be chosen. */
  unset?: string;
  onChange(model: string | null): void;
}

export function ModelField({ label, models, value, unset, onChange }: ModelFieldProps) {
  const { t } = useI18n();
  const named = [...new Set([...models, ...(value ? [value] : [])])].map((model) => ({ value: model, label: model }));
  const options = unset || !value ? [{ value: "", label: unset ?? t(messages.asRecorded) }, ...named] : named;
  return (
    <Field label={label}>
      <Select label={label} value={value ?? ""} options={options} onChange={(model) => onChange(model || null)} />
    </Field>
  );
}

function ControlInput({ control, controls, settings, onChange }: SettingControlProps) {
  const { t, f } = useI18n();
  const label = t(LEVER_LABELS[control.key]);
  const value = settings[control.key];
  const today = controls.settings[control.key];
  switch (control.kind) {
    case "model":
      return (
        <ModelField
          label={label}
          models={controls.models}
          value={typeof value === "string" ? value : null}
          unset={control.inherits ? t(messages.sameAsChat) : undefined}
          onChange={onChange}
        />
      );
    case "switch":
      return (
        <SwitchRow
          label={label}
          checked={value !== control.off}
          onChange={(on) => onChange(on ? (today === control.off ? control.on : today) : control.off)}
        />
      );
    case "choice": {
      const options = control.options.map((option) => ({
        value: JSON.stringify(option.value),
        label: t(option.label),
      }));
      const own = JSON.stringify(today);
      if (!options.some((option) => option.value === own)) options.push({ value: own, label: t(messages.asToday) });
      return (
        <Field label={label}>
          <Select
            label={label}
            value={JSON.stringify(value)}
            options={options}
            onChange={(json) => onChange(JSON.parse(json))}
          />
        </Field>
      );
    }
    case "names": {
      const text = Array.isArray(value) ? value.join(", ") : "";
      return (
        <Field label={label}>
          <Input
            key={text}
            defaultValue={text}
            placeholder="exec, web_*"
            onBlur={({ target }) => onChange(target.value.split(/[\s,，]+/).filter(Boolean))}
            onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
          />
        </Field>
      );
    }
    case "slider": {
      const read = (from: Settings) => {
        const stop = control.read ? control.read(from) : from[control.key];
        return typeof stop === "number" ? stop : null;
      };
      // "Off" is the far end of the scale, whether it is written as null or as an interval of zero.
      const rank = (stop: number | null) =>
        stop === null || (stop === control.stops.at(-1) && stop === 0) ? Number.MAX_VALUE : stop;
      const own = control.read && read(controls.settings) === null ? [] : [read(controls.settings)];
      const stops = [...new Set([...control.stops, ...own, read(settings)])].sort((a, b) => rank(a) - rank(b));
      const word = (at: number) => {
        const stop = stops[at] ?? null;
        return t(stop === null ? (control.unset ?? messages.noLimit) : control.word(stop, f));
      };
      const choose = (stop: number | null) => onChange(control.write ? control.write(stop, settings) : stop);
      return (
        <Slider
          label={label}
          min={0}
          max={stops.length - 1}
          value={stops.indexOf(read(settings))}
          format={word}
          onChange={(at) => choose(stops[at] ?? null)}
        />
      );
    }
  }
}
