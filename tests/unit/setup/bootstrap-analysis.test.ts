import { expect, test } from "vitest";
import { countSlices } from "@/lib/ledger/tokenizer";
import { capsToFit, injectedInChat, overviewOf } from "@/lib/openclaw/bootstrap/overview";
import { findRepeats, withoutRepeats } from "@/lib/openclaw/bootstrap/repeats";
import { sectionsOf } from "@/lib/openclaw/bootstrap/sections";
import { defaultSetup } from "@/lib/openclaw/default-setup";
import { TOKEN_SLICE_CHARS } from "@/lib/openclaw/setup";

function setupWith(files, settings = {}, version = "2026.9.6") {
  const setup = defaultSetup("main", { version, basis: "user" });
  const bootstrap = Object.entries(files).map(([name, text]) => ({
    name,
    path: `/w/${name}`,
    text,
    tokensPerSlice: countSlices(text, TOKEN_SLICE_CHARS),
  }));
  return { ...setup, bootstrap, settings: { ...setup.settings, ...settings } };
}
const repeatsOf = (setup) => findRepeats(setup.bootstrap, injectedInChat(setup));
const words = (chars) => "word ".repeat(chars / 5);

test("sections are named by what the model sees of them, and their tokens add up", () => {
  const text = `Intro.\r\n# Tone\r\n${words(900)}\r\n\`\`\`\r\n# a comment\r\n\`\`\`\r\n## 禁忌 ##\r\n${words(500)}\r\n## End\r\n${words(400)}`;
  const setup = setupWith({ "SOUL.md": text }, { bootstrapMaxChars: 1000 });
  const sections = sectionsOf(setup.bootstrap[0], injectedInChat(setup)[0].kept);
  expect(sections.map(({ title, level, seen }) => [title, level, seen])).toEqual([
    ["", 0, "all"],
    ["Tone", 1, "part"],
    ["禁忌", 2, "none"],
    ["End", 2, "part"],
  ]);
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  expect(sum(sections.map((section) => section.tokens))).toBeCloseTo(sum(setup.bootstrap[0].tokensPerSlice), 0);
});

const RULE = "Always ask before you spend any of the nursery's money.";
const NEXT = "Write each purchase in the ledger on the same day.";
const CHINESE = "花钱之前一定要先问过店主。";

test("a passage is found across files, as one, however it is marked up, and can be removed", () => {
  const setup = setupWith({
    "AGENTS.md": `# Rules\n${RULE} ${NEXT}\nBe brief.\n${CHINESE}`,
    "SOUL.md": `# Rules\n- ${RULE.toUpperCase()}\n- ${NEXT}\nBe brief.\n你是园丁。${CHINESE}要有耐心。\n`,
  });
  const repeats = repeatsOf(setup);
  expect(repeats.map(({ text, copies }) => [text, copies.length])).toEqual([
    [`${RULE} ${NEXT}`, 2],
    [CHINESE, 2],
  ]);
  expect(withoutRepeats(setup.bootstrap[0], repeats)).toBe(setup.bootstrap[0].text);
  expect(withoutRepeats(setup.bootstrap[1], repeats)).toBe("# Rules\nBe brief.\n你是园丁。要有耐心。\n");
});

test("code, masked secrets and text that is never sent are no repeats", () => {
  const secret = "The password for the greenhouse controller is ••••••••";
  const hidden = `${words(900)}\n${RULE}\n${"other ".repeat(150)}`;
  const files = {
    "AGENTS.md": `${RULE}\n\`\`\`\n${RULE}\n\`\`\`\n${secret}\n${secret}`,
    "SOUL.md": hidden,
    "TOOLS.md": RULE,
  };
  expect(repeatsOf(setupWith(files, { bootstrapMaxChars: 1000 }))).toEqual([]);
});

test("the higher caps are just enough, and none is offered for USER.md or for more than the window can spare", () => {
  const setup = setupWith({ "AGENTS.md": words(19_000), "SOUL.md": words(27_500), "MEMORY.md": words(19_000) });
  const caps = capsToFit(setup);
  expect(caps).toEqual({ bootstrapMaxChars: 28_000, bootstrapTotalMaxChars: 66_000 });
  expect(capsToFit({ ...setup, settings: { ...setup.settings, ...caps } })).toBeNull();
  expect(capsToFit({ ...setup, settings: { ...setup.settings, contextTokens: 20_000 } })).toBeNull();
  expect(capsToFit(setupWith({ "USER.md": words(30_000) }))).toBeNull();
});

test("each file names the runs that load it", () => {
  const runs = overviewOf(setupWith({ "SOUL.md": "a", "TOOLS.md": "b" })).map((entry) => entry.runs);
  expect(runs).toEqual([["chat", "heartbeat", "cron"], []]);
});
