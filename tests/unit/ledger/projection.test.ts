import { describe, expect, test } from "vitest";
import { newItem } from "@/lib/ledger/facts";
import { project } from "@/lib/ledger/project";
import { toSteps } from "@/lib/ledger/steps";
import { defaultSetup } from "@/lib/openclaw/default-setup";
import { historyRules } from "@/lib/openclaw/runs/history-rules";

const [OLDEST, MIDDLE, NEWEST] = ["2026.2.26", "2026.6.11", "2026.9.6"];
const PRUNING = { pruning: "cache-ttl", pruningTtlMinutes: 5 };

/**
 * A conversation from words: `u` a message, `h` a heartbeat's, `a` a reply, `q` a quiet one, `r5000` a result of that
 * length, `+i` with an image, `s3` a summary that keeps from item 3, `x` a reset, `w10` minutes of pause, `@2` a branch.
 */
function conversationOf(script) {
  const [items, calls] = [[], []];
  let [time, trigger, parent] = [0, "chat", -1];
  for (const word of script.trim().split(/\s+/)) {
    const number = Number.parseInt(word.slice(1), 10);
    if (word[0] === "w") time += number * 60_000;
    if (word[0] === "@") parent = number;
    const kind = { u: "user", h: "user", a: "assistant", q: "assistant", r: "result", s: "summary", x: "reset" }[
      word[0]
    ];
    if (!kind) continue;
    if (kind === "user") trigger = word[0] === "h" ? "heartbeat" : "chat";
    const chars = kind === "result" ? number : 200;
    const images = word.endsWith("+i") ? 1 : 0;
    const fields = {
      chars,
      tokens: chars / 4,
      tool: "read",
      quiet: word === "q",
      images,
      imageTokens: images * 1000,
      keptFrom: kind === "summary" ? number : -1,
    };
    items.push({ ...newItem(kind, parent, ++time, trigger), ...fields });
    parent = items.length - 1;
    if (kind === "assistant") calls.push({ item: parent, time, trigger, status: "counted", usage: { output: 50 } });
  }
  return { items, calls };
}

/** What each request carried. */
function sent(script, version, { settings = {}, window = 200_000, model = "anthropic/claude", proxied = true } = {}) {
  const base = defaultSetup("main", { version, basis: "user" });
  const setup = { ...base, models: { [model]: { proxied } }, settings: { ...base.settings, ...settings } };
  const frame = { rules: historyRules(setup, version, model, "", window), turnPieces: [] };
  const requests = [];
  project(toSteps(conversationOf(script)), () => frame, {
    request(_step, _frame, { slots, kept, tokens }) {
      const live = slots.filter((slot) => slot.chars > 0);
      const of = (kind) => live.filter(({ piece }) => piece.kind === kind);
      requests.push({
        items: [...new Set(live.map(({ piece }) => piece.index))],
        results: of("result").map(({ chars }) => chars),
        images: of("image").length,
        kept,
        tokens,
      });
    },
  });
  return requests;
}

const last = (...args) => sent(...args).at(-1);

describe("the shape of the history", () => {
  test("a request carries its ancestors, and no abandoned branch", () => {
    expect(sent("u a u a @1 u a", NEWEST).map(({ items }) => items)).toEqual([[0], [0, 1, 2], [0, 1, 4]]);
  });

  test("a compaction keeps its summary and the recent items, and a branch from before it undoes that", () => {
    const requests = sent("u a u a s2 u a @3 u a", NEWEST);
    expect(requests[2]).toMatchObject({ items: [4, 2, 3, 5], kept: 0 });
    expect(requests[3].items).toEqual([0, 1, 2, 3, 7]);
  });

  test("a reset empties the context", () => {
    expect(last("u a x u a", NEWEST).items).toEqual([3]);
  });

  test("a quiet heartbeat is left out of later prompts, and one with news is not", () => {
    expect(last("u a h a r500 q u a", MIDDLE).items).toEqual([0, 1, 6]);
    expect(last("u a h a u a", MIDDLE).items).toEqual([0, 1, 2, 3, 4]);
  });

  test("images go after three more turns; the oldest releases drop the user's at once and keep a tool's", () => {
    const script = "u+i a r10+i a u a u a u a u a";
    expect(sent(script, NEWEST).map(({ images }) => images)).toEqual([1, 2, 2, 2, 2, 0]);
    expect(sent(script, OLDEST).map(({ images }) => images)).toEqual([1, 2, 1, 1, 1, 1]);
  });

  test("a limit on turns cuts one at a time, and in batches on the newest releases", () => {
    const turns = (version) =>
      sent("u a ".repeat(6), version, { settings: { keepLastTurns: 2 } }).map(({ items }) => (items.length + 1) / 2);
    expect(turns(MIDDLE)).toEqual([1, 2, 2, 2, 2, 2]);
    expect(turns(NEWEST)).toEqual([1, 2, 3, 2, 3, 2]);
  });
});

describe("limits on results", () => {
  test("the cap on one result follows the version and the window", () => {
    expect(last("u a r90000 a", OLDEST).results).toEqual([90_000]);
    expect(last("u a r90000 a", MIDDLE).results).toEqual([64_000]);
    expect(last("u a r90000 a", NEWEST, { window: 100_000 }).results).toEqual([32_000]);
  });

  test("over the budget, the oldest releases replace the oldest results", () => {
    expect(last("u a r60000 r60000 a r60000 a", OLDEST, { window: 100_000 }).results).toEqual([48, 60_000, 60_000]);
  });

  test("2026.6 cuts new results within a turn and the oldest ones at the next", () => {
    const [, , within, next] = sent("u a r60000 r60000 r60000 r60000 a r60000 a u a", MIDDLE);
    expect(within.results).toEqual([60_000, 60_000, 60_000, 60_000, 16_000]);
    expect(next.results).toEqual([16_000, 60_000, 60_000, 60_000, 60_000]);
  });

  test("only the last results are kept where that is asked for", () => {
    expect(last("u a r900 a r900 a r900 a", NEWEST, { settings: { keepLastResults: 2 } }).results).toEqual([
      33, 900, 900,
    ]);
  });
});

describe("pruning", () => {
  const long = "u a r50000 r50000 r50000 a u a u a w10 u a u a";
  const options = { settings: PRUNING, window: 110_000 };
  const firstResults = (requests) => requests.slice(-3).map(({ results }) => results[0]);

  test("it waits for the pause, and then holds for one request or for good", () => {
    expect(firstResults(sent(long, OLDEST, options))).toEqual([50_000, 3087, 50_000]);
    expect(firstResults(sent(long.replaceAll("r50000", "r30000 r30000"), NEWEST, options))).toEqual([
      30_000, 3087, 3087,
    ]);
  });

  test("it spares a small context, denied tools and providers that it does not serve", () => {
    for (const change of [
      { window: 200_000 },
      { model: "google/gemini-3-pro" },
      { settings: { ...PRUNING, pruningDenyTools: ["re*"] } },
    ]) {
      expect(firstResults(sent(long, OLDEST, { ...options, ...change }))).toEqual([50_000, 50_000, 50_000]);
    }
  });

  test("results too short to trim are cleared, oldest first, down to half the window", () => {
    const { results } = last(`u a ${"r3000 ".repeat(70)} a u a u a w10 u a`, NEWEST, {
      settings: PRUNING,
      window: 100_000,
    });
    expect(results).toEqual([...Array(4).fill(33), ...Array(66).fill(3000)]);
  });

  test("Anthropic's own endpoint clears all but three results past its trigger, with no pause", () => {
    const requests = sent(`u ${"a r60000 ".repeat(5)} a`, NEWEST, { settings: PRUNING, proxied: false });
    expect(requests[3].results).toEqual([60_000, 60_000, 60_000]);
    expect(requests[5].results).toEqual([33, 33, 60_000, 60_000, 60_000]);
  });
});
