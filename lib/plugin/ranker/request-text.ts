const MAX_CHARS = 1200;

const ENVELOPE = [
  /^[^\n]{0,100}\(untrusted[^\n]{0,100}\):\n```json\n.{0,20000}?\n```/gms,
  /\[\w{3} \d{4}-\d\d-\d\d \d\d:\d\d[^\]]{0,30}\]/g,
  /\[cron:[\w-]+/g,
  /^Current time: .*/gm,
];

/** What the person asked, without the sender details and time stamps that OpenClaw puts around it. */
export function requestText(prompt: string): string {
  const text = ENVELOPE.reduce((rest, part) => rest.replace(part, ""), prompt).trim();
  // A request stands before or after what was pasted.
  return text.length > MAX_CHARS ? `${text.slice(0, MAX_CHARS / 2)}\n${text.slice(-MAX_CHARS / 2)}` : text;
}
