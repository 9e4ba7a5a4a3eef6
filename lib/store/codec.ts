// The stored form of a session's items and calls: a row of numbers each. A change here is a new store format.
import { type Call, type CallStatus, type Conversation, type Item, type ItemKind, TRIGGERS } from "../ledger/facts";
import { jsonSection, packSections, SectionReader } from "./sections";

const KINDS: ItemKind[] = ["user", "assistant", "notice", "result", "summary", "reset"];
const STATUSES: CallStatus[] = ["counted", "summed", "copy", "unreported"];

const ITEM_INTEGERS = 14;
const CALL_INTEGERS = 10;
const CALL_FLOATS = 6;

// The low bits of a row's flags hold its kind or status, and its trigger.
const TRIGGER_SHIFT = 3;
const FIELD_MASK = 7;
const [DEFERRED, ERROR, QUIET] = [64, 128, 256];
const [REPAIRED, HAS_COST, BILLED] = [64, 128, 256];

export function packConversation({ items, calls }: Conversation): Uint8Array {
  const strings = new Map<string, number>([["", 0]]);
  const indexOf = (text: string): number => strings.get(text) ?? strings.set(text, strings.size).size - 1;

  const itemIntegers = new Int32Array(items.length * ITEM_INTEGERS);
  const itemTimes = new Float64Array(items.length);
  items.forEach((item, index) => {
    const marks = (item.deferred ? DEFERRED : 0) | (item.error ? ERROR : 0) | (item.quiet ? QUIET : 0);
    let at = index * ITEM_INTEGERS;
    itemTimes[index] = item.time;
    itemIntegers[at++] = KINDS.indexOf(item.kind) | (TRIGGERS.indexOf(item.trigger) << TRIGGER_SHIFT) | marks;
    itemIntegers[at++] = item.parent;
    itemIntegers[at++] = item.chars;
    itemIntegers[at++] = item.wideChars;
    itemIntegers[at++] = item.tokens;
    itemIntegers[at++] = item.thinkingChars;
    itemIntegers[at++] = item.thinkingTokens;
    itemIntegers[at++] = item.images;
    itemIntegers[at++] = Math.min(item.imageTokens, 2 ** 30);
    itemIntegers[at++] = indexOf(item.tool);
    itemIntegers[at++] = item.argHash;
    itemIntegers[at++] = indexOf(item.skill);
    itemIntegers[at++] = item.keptFrom;
    itemIntegers[at++] = item.detailChars;
  });

  const callIntegers = new Int32Array(calls.length * CALL_INTEGERS);
  const callFloats = new Float64Array(calls.length * CALL_FLOATS);
  calls.forEach((call, index) => {
    const { usage, cost } = call;
    const marks = (call.repaired ? REPAIRED : 0) | (cost ? HAS_COST : 0) | (cost?.billed ? BILLED : 0);
    let at = index * CALL_INTEGERS;
    callIntegers[at++] = STATUSES.indexOf(call.status) | (TRIGGERS.indexOf(call.trigger) << TRIGGER_SHIFT) | marks;
    callIntegers[at++] = call.item;
    callIntegers[at++] = indexOf(call.provider);
    callIntegers[at++] = indexOf(call.model);
    callIntegers[at++] = indexOf(call.api);
    callIntegers[at++] = usage.input;
    callIntegers[at++] = usage.output;
    callIntegers[at++] = usage.cacheRead;
    callIntegers[at++] = usage.cacheWrite;
    callIntegers[at++] = call.cacheWrite1h ?? -1;
    at = index * CALL_FLOATS;
    callFloats[at++] = call.time;
    if (!cost) return;
    callFloats[at++] = cost.input;
    callFloats[at++] = cost.output;
    callFloats[at++] = cost.cacheRead;
    callFloats[at++] = cost.cacheWrite;
    callFloats[at++] = cost.total;
  });
  return packSections([jsonSection([...strings.keys()]), callIntegers, callFloats, itemIntegers, itemTimes]);
}

const triggerOf = (flags: number) => TRIGGERS[(flags >> TRIGGER_SHIFT) & FIELD_MASK] ?? "chat";

function unpackCalls(strings: string[], integers: Int32Array, floats: Float64Array): Call[] {
  const calls: Call[] = [];
  let [integerAt, floatAt] = [0, 0];
  const integer = (): number => integers[integerAt++] ?? 0;
  const float = (): number => floats[floatAt++] ?? 0;
  while (integerAt < integers.length) {
    const flags = integer();
    const item = integer();
    const provider = strings[integer()] ?? "";
    const model = strings[integer()] ?? "";
    const api = strings[integer()] ?? "";
    const usage = { input: integer(), output: integer(), cacheRead: integer(), cacheWrite: integer() };
    const cacheWrite1h = integer();
    const time = float();
    const billed = (flags & BILLED) !== 0;
    const cost = { input: float(), output: float(), cacheRead: float(), cacheWrite: float(), total: float(), billed };
    calls.push({
      item,
      time,
      provider,
      model,
      api,
      trigger: triggerOf(flags),
      status: STATUSES[flags & FIELD_MASK] ?? "counted",
      usage,
      cacheWrite1h: cacheWrite1h < 0 ? null : cacheWrite1h,
      cost: flags & HAS_COST ? cost : null,
      repaired: (flags & REPAIRED) !== 0,
    });
  }
  return calls;
}

function unpackItems(strings: string[], integers: Int32Array, times: Float64Array): Item[] {
  const items: Item[] = [];
  let at = 0;
  const integer = (): number => integers[at++] ?? 0;
  for (const time of times) {
    const flags = integer();
    items.push({
      kind: KINDS[flags & FIELD_MASK] ?? "user",
      parent: integer(),
      time,
      chars: integer(),
      wideChars: integer(),
      tokens: integer(),
      thinkingChars: integer(),
      thinkingTokens: integer(),
      images: integer(),
      imageTokens: integer(),
      trigger: triggerOf(flags),
      tool: strings[integer()] ?? "",
      deferred: (flags & DEFERRED) !== 0,
      argHash: integer(),
      error: (flags & ERROR) !== 0,
      skill: strings[integer()] ?? "",
      quiet: (flags & QUIET) !== 0,
      keptFrom: integer(),
      detailChars: integer(),
    });
  }
  return items;
}

export function unpackConversation(packed: Uint8Array): Conversation {
  const sections = new SectionReader(packed);
  const strings = sections.json<string[]>();
  const calls = unpackCalls(strings, sections.integers(), sections.floats());
  return { items: unpackItems(strings, sections.integers(), sections.floats()), calls };
}
