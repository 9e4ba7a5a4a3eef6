import { LOCALES, type Locale } from "./text";

/** The first of our languages in an Accept-Language header, which browsers write in order of preference. */
export function browserLocale(acceptLanguage: string | null | undefined): Locale {
  const wanted = (acceptLanguage ?? "").toLowerCase().match(/(?<=^|,\s*)[a-z]+/g) ?? [];
  return wanted.flatMap((language) => LOCALES.filter((locale) => locale === language))[0] ?? "en";
}
