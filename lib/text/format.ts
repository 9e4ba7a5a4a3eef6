// Numbers, money and dates in the reader's language, for pages, the CLI and messages alike.
import type { Locale, Text } from "./text";

/** Another currency to show dollars in. `rate` is its units per dollar. */
export interface Currency {
  code: string;
  rate: number;
}

export const US_DOLLAR: Currency = { code: "USD", rate: 1 };

export const LANGUAGE_TAGS: Record<Locale, string> = { en: "en-US", zh: "zh-CN" };

const SMALLEST_AMOUNT = 0.0001;
const ROUNDING_NOISE = 1e-8;

export type Formatters = ReturnType<typeof formatters>;

/** `timeZone` is an IANA name, by default the machine's. */
export function formatters(locale: Locale, currency: Currency = US_DOLLAR, timeZone?: string) {
  const tag = LANGUAGE_TAGS[locale];
  const number = (options: Intl.NumberFormatOptions) => lazy(() => new Intl.NumberFormat(tag, options));
  const date = (options: Intl.DateTimeFormatOptions) =>
    lazy(() => new Intl.DateTimeFormat(tag, { timeZone, ...options }));
  // A bare $ means US dollars in both languages; other dollars keep their prefix.
  const currencyDisplay = currency.code === US_DOLLAR.code ? "narrowSymbol" : "symbol";
  const money = { style: "currency", currency: currency.code, currencyDisplay, signDisplay: "negative" } as const;
  const whole = number({ maximumFractionDigits: 0, signDisplay: "negative" });
  const compact = number({ notation: "compact", maximumSignificantDigits: 3 });
  const cents = number(money);
  const fractionOfCent = number({ ...money, maximumFractionDigits: 4 });
  const shortMoney = number({ ...money, notation: "compact", maximumSignificantDigits: 3 });
  const wholePercent = number({ style: "percent", signDisplay: "negative" });
  const finePercent = number({ style: "percent", maximumFractionDigits: 1, signDisplay: "negative" });
  const day = date({ month: "short", day: "numeric", timeZone: "UTC" });
  const fullDate = date({ dateStyle: "medium" });
  const dateTime = date({ dateStyle: "medium", timeStyle: "short" });
  const shortDate = date({ month: "short", day: "numeric" });
  const clock = date({ timeStyle: "short" });
  const list = lazy(() => new Intl.ListFormat(tag, { style: locale === "zh" ? "narrow" : "long" }));
  return {
    /** 12,345 */
    count: (value: number) => whole().format(value),
    /** 12.3K, 1.23万 */
    tokens: (value: number) => compact().format(Math.round(value)),
    /** $12.35, and $0.0042 rather than a misleading $0.00 */
    money(usd: number) {
      const amount = usd * currency.rate;
      if (amount > ROUNDING_NOISE && amount < SMALLEST_AMOUNT) return `<${fractionOfCent().format(SMALLEST_AMOUNT)}`;
      return (Math.abs(amount) < 0.01 ? fractionOfCent() : cents()).format(amount);
    },
    /** $1.2K, for axes */
    shortMoney: (usd: number) => shortMoney().format(usd * currency.rate),
    /** 0.61 → 61%; one decimal near 0 and 100, where rounding would mislead */
    percent: (share: number) =>
      (Math.abs(share) < 0.1 || (share > 0.99 && share < 1) ? finePercent() : wholePercent()).format(share),
    /** "2026-02-12" → Feb 12 */
    day: (isoDay: string) => day().format(new Date(isoDay)),
    date: (time: number) => fullDate().format(time),
    dateTime: (time: number) => dateTime().format(time),
    shortDate: (time: number) => shortDate().format(time),
    clock: (time: number) => clock().format(time),
    dates: (from: number, to: number) => fullDate().formatRange(from, to),
    period: (from: number, to: number) => dateTime().formatRange(from, to),
    /** 45 sec, 30 min, 1.5 hr, 3 days */
    duration(milliseconds: number) {
      const [unit, size] = DURATION_UNITS.find(([, size]) => milliseconds >= size) ?? ["second", 1000];
      return (milliseconds / size).toLocaleString(tag, { style: "unit", unit, maximumFractionDigits: 1 });
    },
    list: (items: string[]) => list().format(items),
  };
}

/** A message with figures in it: `formattedText((f) => ({ en: f.money(usd), zh: f.money(usd) }))`. */
export const formattedText = (write: (format: Formatters) => Text): Text => ({
  en: write(IN_DOLLARS.en).en,
  zh: write(IN_DOLLARS.zh).zh,
});

const DURATION_UNITS: [unit: string, milliseconds: number][] = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

const IN_DOLLARS = { en: formatters("en"), zh: formatters("zh") };

// Building an Intl formatter loads locale data, which a command that prints JSON never needs.
function lazy<T>(create: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= create());
}
