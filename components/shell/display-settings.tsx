"use client";
import { Languages, SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { useI18n } from "@/components/ui/i18n";
import { Select } from "@/components/ui/select";
import { US_DOLLAR } from "@/lib/text/format";
import type { Text } from "@/lib/text/text";
import { readTypedNumber } from "@/lib/text/typed-number";
import { messages } from "./messages";
import { isCurrency, type Preferences, THEMES } from "./preferences";

const CURRENCIES = ["USD", "CNY", "EUR", "GBP", "JPY", "HKD", "TWD", "SGD", "KRW", "INR", "CAD", "AUD", "CHF", "BRL"];

interface DisplaySettingsProps {
  preferences: Preferences;
  onChange(preferences: Preferences): void;
}

/** The language switch, and the button that opens theme and currency. */
export function DisplaySettings({ preferences, onChange }: DisplaySettingsProps) {
  const { t, locale } = useI18n();
  const [open, setOpen] = useState(false);
  const other = locale === "en" ? "zh" : "en";
  return (
    <div className="flex justify-between">
      <Button variant="ghost" small icon={SlidersHorizontal} onClick={() => setOpen(true)}>
        <span className="max-lg:sr-only">{t(messages.display)}</span>
      </Button>
      <Button
        variant="ghost"
        small
        icon={Languages}
        lang={other}
        onClick={() => onChange({ ...preferences, locale: other })}
      >
        {messages.languageName[other]}
      </Button>
      {open && <DisplayDialog {...{ preferences, onChange }} onClose={() => setOpen(false)} />}
    </div>
  );
}

function DisplayDialog({ preferences, onChange, onClose }: DisplaySettingsProps & { onClose(): void }) {
  const { t, locale } = useI18n();
  const [theme, setTheme] = useState(preferences.theme);
  const [code, setCode] = useState(preferences.currency.code);
  const [error, setError] = useState<Text | null>(null);
  const names = new Intl.DisplayNames(locale, { type: "currency" });

  function save(form: FormData) {
    const currency = code === US_DOLLAR.code ? US_DOLLAR : { code, rate: readTypedNumber(String(form.get("rate"))) };
    if (!isCurrency(currency)) return setError(messages.badRate);
    onChange({ ...preferences, theme, currency });
    onClose();
  }

  return (
    <FormDialog
      title={t(messages.display)}
      submitLabel={t(messages.save)}
      action={{ pending: false, error }}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label={t(messages.theme)}>
        <Select
          label={t(messages.theme)}
          value={theme}
          onChange={setTheme}
          options={THEMES.map((value) => ({ value, label: t(messages[value]) }))}
        />
      </Field>
      <Field label={t(messages.currency)}>
        <Select
          label={t(messages.currency)}
          value={code}
          onChange={setCode}
          options={CURRENCIES.map((value) => ({ value, label: `${value} · ${names.of(value)}` }))}
        />
      </Field>
      {code !== US_DOLLAR.code && (
        <Field label={t(messages.rate(code))} hint={t(messages.rateHint)}>
          <Input
            key={code}
            name="rate"
            inputMode="decimal"
            defaultValue={code === preferences.currency.code ? preferences.currency.rate : ""}
          />
        </Field>
      )}
    </FormDialog>
  );
}
