// Makes a JSON5 text parse to another value, keeping every byte outside the values that differ.
import { isDeepStrictEqual } from "node:util";
import { diffArrays } from "diff";
import JSON5 from "json5";
import { isObject, type Json, type JsonObject } from "../../openclaw/config/json";
import { indentAt, printKey, printValue, type Style, styleOf } from "./style";
import { applySplices, locateValues, type Member, memberAt, type Node, type Splice } from "./syntax";

interface Job {
  text: string;
  style: Style;
  earlierText: string;
  splices: Splice[];
}

/** What becomes of a container's members: those that stay, with their new values, and those that are appended. */
interface Outcome {
  kept: Map<Member, Json | undefined>;
  added: [key: string, value: Json][];
}

const parseNode = (text: string, node: Node): Json => JSON5.parse(text.slice(node.start, node.end));

/**
 * A value that `earlierText` holds at the same place is copied from there, so that a block that was removed comes
 * back with its comments.
 */
export function rewriteJson5(text: string, wanted: Json, earlierText = "{}"): string {
  const root = locateValues(text);
  const job: Job = { text, style: styleOf(text, root), earlierText, splices: [] };
  rewriteNode(job, root, wanted, locateValues(earlierText));
  const result = applySplices(text, job.splices);
  if (!isDeepStrictEqual(JSON5.parse(result), wanted)) throw new Error("A JSON5 edit did not give the intended value.");
  return result;
}

function print(job: Job, value: Json, earlier: Node | undefined, indent: string | null): string {
  if (earlier && isDeepStrictEqual(parseNode(job.earlierText, earlier), value)) {
    return job.earlierText.slice(earlier.start, earlier.end);
  }
  return printValue(value, job.style, job.style.step ? indent : null);
}

function rewriteNode(job: Job, node: Node, wanted: Json, earlier: Node | undefined): void {
  const current = parseNode(job.text, node);
  if (isDeepStrictEqual(current, wanted)) return;

  let outcome: Outcome | null = null;
  if (node.kind === "object" && isObject(wanted)) outcome = objectOutcome(node, wanted);
  if (Array.isArray(current) && Array.isArray(wanted)) outcome = arrayOutcome(node, current, wanted);
  if (!outcome) {
    const text = print(job, wanted, earlier, indentAt(job.text, node.start));
    job.splices.push({ start: node.start, end: node.end, text });
    return;
  }

  for (const [member, value] of outcome.kept) {
    if (value !== undefined) rewriteNode(job, member.value, value, memberAt(earlier, member.key)?.value);
  }
  const last = [...outcome.kept.keys()].at(-1);
  const trailing = node.members.length > 0 && node.members.at(-1)?.comma !== -1;
  if (last) setComma(job, last, trailing || outcome.added.length > 0);
  for (const member of node.members) if (!outcome.kept.has(member)) remove(job, member);
  if (outcome.added.length > 0) append(job, node, outcome, trailing, earlier);
}

function objectOutcome(node: Node, wanted: JsonObject): Outcome {
  const counting = new Map(node.members.map((member) => [member.key, member]));
  const staying = node.members.filter((member) => Object.hasOwn(wanted, member.key));
  return {
    kept: new Map(
      staying.map((member) => [member, counting.get(member.key) === member ? wanted[member.key] : undefined]),
    ),
    added: Object.entries(wanted).filter(([key]) => !counting.has(key)),
  };
}

/** Items stay where they are as long as the order allows; from the first insertion on, they are appended. */
function arrayOutcome(node: Node, current: Json[], wanted: Json[]): Outcome {
  const same = (a: Json, b: Json) => (isObject(a) && isObject(b) ? a.id === b.id : isDeepStrictEqual(a, b));
  const kept: Outcome["kept"] = new Map();
  let from = 0;
  for (const run of diffArrays(current, wanted, { comparator: same })) {
    if (run.added) break;
    if (!run.removed)
      for (const member of node.members.slice(from, from + run.count)) kept.set(member, wanted[kept.size]);
    from += run.count;
  }
  return { kept, added: Object.entries(wanted).slice(kept.size) };
}

function setComma(job: Job, member: Member, wanted: boolean): void {
  if (wanted && member.comma < 0) job.splices.push({ start: member.value.end, end: member.value.end, text: "," });
  if (!wanted && member.comma >= 0) job.splices.push({ start: member.comma, end: member.comma + 1, text: "" });
}

function startOfSpaceBefore(text: string, offset: number): number {
  let start = offset;
  while (/\s/.test(text.charAt(start - 1))) start--;
  return start;
}

const REST_OF_LINE_IS_BLANK = /[ \t]*,?[ \t]*\r?\n/y;

/** Comments around the member stay. */
function remove({ text, splices }: Job, member: Member): void {
  const spaceStart = startOfSpaceBefore(text, member.start);
  const space = text.slice(spaceStart, member.start);
  const lineBreak = space.search(/(?:\r\n|[\n\r\u2028\u2029])[ \t]*$/);
  REST_OF_LINE_IS_BLANK.lastIndex = member.value.end;

  let start = member.start;
  if (/^[ \t]*$/.test(space)) start = spaceStart;
  // Taking the line break away is safe only if nothing would move up into a `//` comment.
  else if (lineBreak >= 0 && REST_OF_LINE_IS_BLANK.test(text)) start = spaceStart + lineBreak;
  splices.push({ start, end: member.value.end, text: "" });
  if (member.comma >= 0) splices.push({ start: member.comma, end: member.comma + 1, text: "" });
}

function append(job: Job, node: Node, outcome: Outcome, trailing: boolean, earlier: Node | undefined): void {
  const { text, style } = job;
  const last = node.members.at(-1);
  const close = node.end - 1;
  const contentEnd = startOfSpaceBefore(text, close);
  const closesOnOwnLine = text.slice(contentEnd, close).includes("\n");
  const ownLines =
    closesOnOwnLine || (!last && node.kind === "object" && style.step !== "" && contentEnd === node.start + 1);
  const outer = indentAt(text, node.start);
  const indent =
    last && indentAt(text, last.start).length > outer.length ? indentAt(text, last.start) : outer + style.step;

  const members = outcome.added.map(([key, value]) => {
    const printed = print(job, value, memberAt(earlier, key)?.value, ownLines ? indent : null);
    return node.kind === "object" ? `${printKey(key, style)}: ${printed}` : printed;
  });
  const ending = trailing || (!last && ownLines && style.trailingCommas) ? "," : "";
  if (ownLines) {
    const lines = members.map((member) => style.newline + indent + member).join(",") + ending;
    job.splices.push({
      start: contentEnd,
      end: contentEnd,
      text: lines + (closesOnOwnLine ? "" : style.newline + outer),
    });
  } else {
    const at = last ? Math.max(last.value.end, last.comma + 1) : node.start + 1;
    job.splices.push({ start: at, end: at, text: (last ? " " : "") + members.join(", ") + ending });
  }
}
