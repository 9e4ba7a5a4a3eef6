export const LOCALES = ["en", "zh"] as const;
export type Locale = (typeof LOCALES)[number];

/** One message in every language. It is plain data, so it can be stored and sent to a page. */
export type Text = Record<Locale, string>;

/** A failure that the user can act on. Pages and the CLI show its text, never a stack. */
export class UserError extends Error {
  constructor(readonly text: Text) {
    super(text.en);
    this.name = "UserError";
  }
}
