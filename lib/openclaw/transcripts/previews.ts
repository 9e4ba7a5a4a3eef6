// The few words of each item that are kept, with secrets masked.
import { maskSecrets } from "../../text/secrets";

export interface Preview {
  text: string;
  /** Results: the path, command or query of their call. Replies: the tools that they call. */
  label: string;
}

const PREVIEW_CHARS = 100;
/** A secret is recognised only when whole, so masking reads on to the end of the word that the cut falls in. */
const REST_OF_WORD = /[!-~]{0,400}/y;

const RECORD_SEPARATOR = "\u001e";
const FIELD_SEPARATOR = "\u001f";
const SEPARATORS = new RegExp(`[${RECORD_SEPARATOR}${FIELD_SEPARATOR}]`, "g");

export function previewOf(text: string, secrets: readonly string[]): string {
  if (text.length <= PREVIEW_CHARS) return text && maskSecrets(text, secrets);
  REST_OF_WORD.lastIndex = PREVIEW_CHARS;
  REST_OF_WORD.test(text);
  const phrase = secrets.find((secret) => secret.includes(" "));
  const masked = maskSecrets(text.slice(0, REST_OF_WORD.lastIndex + (phrase?.length ?? 0)), secrets);
  const splitsPair = (masked.codePointAt(PREVIEW_CHARS - 1) ?? 0) > 0xffff;
  return `${masked.slice(0, PREVIEW_CHARS - Number(splitsPair))}…`;
}

/** Packed previews can be joined end to end. */
export function packPreviews(previews: Preview[]): Buffer {
  const clean = (text: string): string => text.replace(SEPARATORS, " ");
  return Buffer.from(
    previews.map(({ text, label }) => clean(text) + FIELD_SEPARATOR + clean(label) + RECORD_SEPARATOR).join(""),
  );
}

export function unpackPreviews(packed: Buffer): Preview[] {
  const records = packed.toString().split(RECORD_SEPARATOR).slice(0, -1);
  return records.map((record) => {
    const [text = "", label = ""] = record.split(FIELD_SEPARATOR);
    return { text, label };
  });
}
