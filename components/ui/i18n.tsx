"use client";
import { createContext, type ReactNode, use, useMemo } from "react";
import { type Currency, type Formatters, formatters, US_DOLLAR } from "@/lib/text/format";
import type { Locale, Text } from "@/lib/text/text";

/** What a `messages.ts` holds: fixed texts, and functions that put figures or names into one. */
export type Messages = Record<string, Text | ((...values: never[]) => Text)>;

export interface I18n {
  locale: Locale;
  currency: Currency;
  t(text: Text): string;
  /** In the viewer's language, currency and time zone. */
  f: Formatters;
}

const I18nContext = createContext<I18n>({
  locale: "en",
  currency: US_DOLLAR,
  t: (text) => text.en,
  f: formatters("en"),
});

export function I18nProvider(props: { locale: Locale; currency: Currency; children: ReactNode }) {
  const { locale, currency, children } = props;
  const i18n = useMemo<I18n>(
    () => ({ locale, currency, t: (text) => text[locale], f: formatters(locale, currency) }),
    [locale, currency],
  );
  return <I18nContext value={i18n}>{children}</I18nContext>;
}

export const useI18n = (): I18n => use(I18nContext);
