// Every text that the plugin shows the model. The simulator measures these same texts, so they stay pure and light.

export interface ListedSkill {
  name: string;
  description: string;
  /** The path of its SKILL.md, as the agent must read it. */
  location: string;
  /** OpenClaw's remark on how to reach that path, for a skill on another machine. */
  note?: string;
}

/** The folder in the agent's workspace for files that the agent must be able to read. */
export const AGENT_FOLDER = ".clawback";

export const OFFER_OPEN = "<likely_skills>";
export const OFFER_CLOSE = "</likely_skills>";

/** An offered description is cut at this length, with each CJK character counted as three. */
const OFFER_DESCRIPTION_CHARS = 160;

const NAME_SLOT = "{name}";

export function shorten(description: string): string {
  const flat = description.replace(/\s+/g, " ").trim();
  let weight = 0;
  let kept = "";
  for (const character of flat) {
    weight += character >= "\u2e80" ? 3 : 1;
    if (weight > OFFER_DESCRIPTION_CHARS) return `${kept.trimEnd()}…`;
    kept += character;
  }
  return kept;
}

/** Skills that sit side by side share one path pattern, so that each costs little more than its name. */
function namesIndex(skills: ListedSkill[]): string {
  const groups = new Map<string, string[]>();
  for (const { name, location, note } of skills) {
    const tail = `${name}/SKILL.md`;
    const inOwnFolder = location.replaceAll("\\", "/").endsWith(`/${tail}`);
    const path = inOwnFolder
      ? location.slice(0, -tail.length) + NAME_SLOT + location.slice(name.length - tail.length)
      : location;
    const pattern = note ? `${path} (${note})` : path;
    const names = groups.get(pattern) ?? [];
    names.push(/\s/.test(name) ? JSON.stringify(name) : name);
    groups.set(pattern, names);
  }
  return [...groups].map(([pattern, names]) => `${pattern}: ${names.join(" ")}`).join("\n");
}

/** What stands in the system prompt in place of the catalogue: the index, or else the path of the full list. */
export function catalogueStandIn(skills: ListedSkill[], listFile: string | null): string {
  return [
    "Each message lists its likely skills. Paths inside a skill are relative to its folder.",
    "<available_skills>",
    listFile ? `All others: read ${listFile} in the workspace.` : namesIndex(skills),
    "</available_skills>",
  ].join("\n");
}

/** A description is someone else's text: it must not be able to close the offer or open a tag of its own. */
const inert = (text: string): string => text.replaceAll("<", "‹").replaceAll(">", "›");

export function offerLine({ name, description, location, note }: ListedSkill): string {
  return inert(`- ${name} (${location}${note ? `; ${note}` : ""}): ${shorten(description)}`);
}

/** For a skill whose line is already in the conversation. */
export const repeatLine = ({ name }: ListedSkill): string => inert(`- ${name}`);

export const offerBlock = (lines: string[]): string => [OFFER_OPEN, ...lines, OFFER_CLOSE].join("\n");

/** `file` is null where the whole could not be saved. */
export function cutMarker(omittedTokens: number, file: string | null): string {
  const rest = file ? `The whole result is in ${file}; read or search it if needed.` : "Ask for a smaller part.";
  return `\n\n[About ${omittedTokens} tokens cut here. ${rest}]\n\n`;
}

export function blockMessage(failures: number): string {
  return (
    `Not run: this exact call has failed ${failures} times in a row. ` +
    "Fix the cause, change the arguments or try another way; if you cannot, tell the user what failed."
  );
}
