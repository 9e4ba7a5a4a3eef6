// Language, theme and currency. They are kept in a cookie, so that the first paint already has them.
import { browserLocale } from "@/lib/text/browser-locale";
import { type Currency, US_DOLLAR } from "@/lib/text/format";
import { LOCALES, type Locale } from "@/lib/text/text";

export const PREFERENCES_COOKIE = "clawback-preferences";

export const THEMES = ["system", "light", "dark"] as const;

export interface Preferences {
  locale: Locale;
  theme: (typeof THEMES)[number];
  currency: Currency;
}

export const isCurrency = ({ code, rate }: Currency): boolean =>
  /^[A-Z]{3}$/.test(code) && Number.isFinite(rate) && rate > 0;

export function readPreferences(cookie: string | undefined, acceptLanguage: string | null): Preferences {
  const saved = new URLSearchParams(cookie);
  const currency = { code: saved.get("currency") ?? "", rate: Number(saved.get("rate")) };
  return {
    locale: LOCALES.find((locale) => locale === saved.get("locale")) ?? browserLocale(acceptLanguage),
    theme: THEMES.find((theme) => theme === saved.get("theme")) ?? "system",
    currency: isCurrency(currency) ? currency : US_DOLLAR,
  };
}

export function savePreferences({ locale, theme, currency }: Preferences): void {
  const saved = new URLSearchParams({ locale, theme, currency: currency.code, rate: String(currency.rate) });
  // biome-ignore lint/suspicious/noDocumentCookie: Safari has no Cookie Store on plain http.
  document.cookie = `${PREFERENCES_COOKIE}=${saved}; Path=/; Max-Age=31536000; SameSite=Lax`;
}
