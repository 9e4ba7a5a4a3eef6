import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { countSlices, countTokens } from "@/lib/ledger/tokenizer";
import { injectBootstrap } from "@/lib/openclaw/bootstrap/inject";
import { BOOTSTRAP_NAMES } from "@/lib/openclaw/bootstrap/loading";
import { withText } from "@/lib/openclaw/bootstrap/slices";
import { defaultSettings } from "@/lib/openclaw/config/defaults";
import { TOKEN_SLICE_CHARS } from "@/lib/openclaw/setup";
import { KNOWN_VERSIONS } from "@/lib/openclaw/versions";

const { oldest, middle, newest } = KNOWN_VERSIONS;
const file = (name, text, more = {}) => ({
  name,
  path: `/w/${name}`,
  text,
  tokensPerSlice: countSlices(text ?? "", TOKEN_SLICE_CHARS),
  extra: name.includes("/"),
  ...more,
});
const inject = (files, version, settings = {}, run = { trigger: "chat" }) =>
  injectBootstrap(files, { ...defaultSettings(version), ...settings }, version, run);
const chinese = (chars) => "浇水之前先看天气。".repeat(chars / 9 + 1).slice(0, chars);

describe("cutting", () => {
  test("a 27,673-character persona loses 9,673 on the oldest release, counted in characters, not bytes", () => {
    const [soul] = inject([file("SOUL.md", `${chinese(27_673)}\n\n`)], oldest);
    expect(soul).toMatchObject({ rawChars: 27_673, lostChars: 9673, injectedChars: 18_106, truncated: true });
    expect(soul.kept).toEqual([
      [0, 14_000],
      [23_673, 27_673],
    ]);
    expect(soul.textTokens / countTokens(soul.text)).toBeCloseTo(1, 2);
  });

  test("a file at the cap is whole", () => {
    expect(inject([file("SOUL.md", chinese(20_000))], newest)[0]).toMatchObject({ truncated: false, lostChars: 0 });
  });

  test("an emoji counts as two, and only the newest release never cuts one in half", () => {
    const emoji = [file("SOUL.md", "🌱".repeat(400))];
    const halved = (version) =>
      [300, 301, 302, 303].some((cap) => !inject(emoji, version, { bootstrapMaxChars: cap })[0].text.isWellFormed());
    expect(inject(emoji, newest)[0].rawChars).toBe(800);
    expect([oldest, middle, newest].map(halved)).toEqual([true, true, false]);
  });

  test("AGENTS.md keeps rules from its middle, and the newest release Chinese ones too", () => {
    const filler = "Some prose about nothing.\n\n".repeat(60);
    const text = `${filler}Never   delete mail.\n\n付款的时候\n禁止使用公司卡\n\n${filler}`;
    const sent = (version) => inject([file("AGENTS.md", text)], version, { bootstrapMaxChars: 1000 })[0].text;
    expect(sent(oldest)).not.toContain("delete mail");
    expect(sent(middle)).toContain("[Policy digest from AGENTS.md]\nNever delete mail.\n…");
    expect(sent(newest)).toContain("Never delete mail.\n付款的时候\n禁止使用公司卡\n…");
  });

  test("USER.md has its own cap on the newest release, and the total starves later files", () => {
    expect(inject([file("USER.md", chinese(5000))], newest)[0]).toMatchObject({ cap: 4000, capBy: "user-file" });
    const files = ["SOUL.md", "TOOLS.md", "USER.md", "MEMORY.md"].map((name) => file(name, chinese(19_990)));
    expect(inject(files, middle).map((one) => one.injectedChars)).toEqual([19_990, 19_990, 19_990, 0]);
    expect(inject(files, middle)[3]).toMatchObject({ capBy: "total", lostChars: 19_990, tokens: 0 });
    expect(inject(files, oldest).some((one) => one.truncated)).toBe(false);
  });

  test("the total always holds, and what is said to be kept was sent", () => {
    const text = fc.array(fc.constantFrom("# 标题\n", "🌱", "word ", "\n", "你好"), { maxLength: 300, size: "max" });
    const property = fc.property(
      fc.constantFrom(oldest, middle, newest),
      fc.tuple(text, text),
      fc.integer({ min: 5, max: 600 }),
      fc.integer({ min: 1, max: 900 }),
      (version, texts, bootstrapMaxChars, bootstrapTotalMaxChars) => {
        const files = ["SOUL.md", "USER.md"].map((name, i) => file(name, texts[i].join("")));
        const sent = inject(files, version, { bootstrapMaxChars, bootstrapTotalMaxChars });
        expect(sent[0].injectedChars + sent[1].injectedChars).toBeLessThanOrEqual(bootstrapTotalMaxChars);
        sent.forEach(({ kept, text }, i) => {
          for (const range of kept) expect(text).toContain(files[i].text.slice(...range));
        });
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe("loading", () => {
  const all = [...BOOTSTRAP_NAMES, "today/AGENTS.md"].map((name) => file(name, "text"));
  const loaded = (version, run, settings) =>
    inject(all, version, settings, run)
      .filter((one) => one.text)
      .map((one) => one.name.replace(".md", ""))
      .join(" ");

  test.each([
    [oldest, { trigger: "subagent" }, {}, "AGENTS SOUL TOOLS IDENTITY USER today/AGENTS"],
    [middle, { trigger: "subagent" }, {}, "AGENTS TOOLS today/AGENTS"],
    [newest, { trigger: "cron" }, {}, "AGENTS SOUL IDENTITY USER today/AGENTS"],
    [newest, { trigger: "chat", group: true }, {}, "AGENTS SOUL IDENTITY USER BOOTSTRAP today/AGENTS"],
    [
      middle,
      { trigger: "chat" },
      { heartbeatMinutes: 0 },
      "AGENTS SOUL TOOLS IDENTITY USER BOOTSTRAP MEMORY today/AGENTS",
    ],
    [middle, { trigger: "heartbeat" }, { heartbeatLightContext: true }, "HEARTBEAT today/AGENTS"],
    [newest, { trigger: "heartbeat" }, { heartbeatLightContext: true }, "today/AGENTS"],
  ])("%s %j %j", (version, run, settings, names) => {
    expect(loaded(version, run, settings)).toBe(names);
  });

  test("a missing file costs a marker, unless it is optional", () => {
    const sent = inject([file("SOUL.md", null), file("USER.md", null)], newest);
    expect(sent.map((one) => one.text)).toEqual(["[MISSING] Expected at: /w/SOUL.md"]);
  });
});

test("a small edit moves the count only by what was typed", () => {
  const before = file("SOUL.md", `${"Water the seedlings. ".repeat(90)}${chinese(900)}`.repeat(9));
  const [was, is] = [before, withText(before, `Hello. ${before.text}`)].map(
    (one) => inject([one], newest, { bootstrapMaxChars: 30_000 })[0].tokens,
  );
  expect(is - was).toBeGreaterThan(0);
  expect(is - was).toBeLessThan(5);
});

test("an edited file is sized without the tokenizer", () => {
  const english = "Water the seedlings before the doors open, and write it in the log.\n".repeat(60);
  const edited = withText(file("SOUL.md", english + chinese(3000)), english + chinese(1500));
  expect(inject([edited], newest)[0].textTokens / countTokens(edited.text)).toBeCloseTo(1, 1);
});
