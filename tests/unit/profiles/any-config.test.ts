// Invariants over generated JSON5 configs, written in every style that the format allows.
import fc from "fast-check";
import JSON5 from "json5";
import { expect, test } from "vitest";
import { withValue } from "@/lib/openclaw/config/json";
import { applyProposal, reviewProposal } from "@/lib/profiles/apply";
import { rewriteJson5 } from "@/lib/profiles/json5/rewrite";
import { profileHome } from "@/tests/support/profile-home";

const SEED = 20270102;
const SKILLS = ["alpha", "beta", "gamma"];
const SERVERS = ["files", "web-search"];
const TOOLS = ["exec", "tts"];

const some = (model) => fc.record(model, { requiredKeys: [], noNullPrototype: true });
const oneEach = (names, arbitrary) => some(Object.fromEntries(names.map((name) => [name, arbitrary])));
const note = fc.constantFrom(`\${HOME}/x`, "中文 😀", 'say "hi"', "it's", "a // b", "/* c */", "}],", "back\\slash");
const configs = some({
  gateway: some({ port: fc.nat(), default: fc.boolean(), note }),
  skills: some({ entries: oneEach(SKILLS, some({ enabled: fc.boolean(), config: some({ note }) })) }),
  mcp: some({
    servers: oneEach(SERVERS, some({ command: note, enabled: fc.boolean(), args: fc.array(note, { maxLength: 2 }) })),
  }),
  tools: some({ deny: fc.subarray([...TOOLS, "canvas"]) }),
});
const dice = fc.array(fc.nat(99), { minLength: 30, maxLength: 60 });
const switchOf = (type, names) =>
  fc.record({ type: fc.constant(type), name: fc.constantFrom(...names), enabled: fc.boolean() });
const switches = fc.oneof(switchOf("skill", SKILLS), switchOf("mcp-server", SERVERS), switchOf("tool", TOOLS));

/** Each choice of quote, comma, space and comment is made by the next roll. */
function print(config, rolls) {
  let turn = 0;
  const pick = (...choices) => choices[rolls[turn++ % rolls.length] % choices.length];
  const newline = pick("\n", "\r\n");
  const gap = () =>
    pick("", " ", " ", `${newline}  `, `${newline}\t`, ` // note${turn} {,${newline}`, `/* note${turn} " */`);
  const string = (text) => JSON5.stringify(text, { quote: pick('"', "'") });
  const key = (name) => (/^\w+$/.test(name) ? pick(name, string(name)) : string(name));
  function value(json) {
    if (typeof json === "string") return string(json);
    if (typeof json === "number") return pick(`${json}`, `0x${json.toString(16)}`, `+${json}`);
    if (typeof json === "boolean") return String(json);
    const members = Object.entries(json).map(
      ([name, item]) => `${gap()}${Array.isArray(json) ? "" : `${key(name)}:${gap()}`}${value(item)}${gap()}`,
    );
    const body = members.join(",") + (members.length > 0 ? pick("", ",") : "") + gap();
    return Array.isArray(json) ? `[${body}]` : `{${body}}`;
  }
  return pick("", "\ufeff") + gap() + value(config) + gap();
}

const comments = (text) => text.match(/note\d+/g) ?? [];

function isSubsequence(part, whole) {
  let at = 0;
  for (const char of whole) if (part.startsWith(char, at)) at += char.length;
  return at === part.length;
}

function isOn(config, { type, name }) {
  if (type === "tool") return !config.tools?.deny?.includes(name);
  return (type === "skill" ? config.skills?.entries : config.mcp?.servers)?.[name]?.enabled !== false;
}

const pathsIn = (json, path = []) =>
  typeof json === "object" && !Array.isArray(json)
    ? Object.entries(json).flatMap(([key, item]) => [[...path, key], ...pathsIn(item, [...path, key])])
    : [];

test("adding a key anywhere only inserts bytes, and deleting one only removes bytes", () => {
  const property = fc.property(configs, dice, fc.nat(), (config, rolls, choice) => {
    const text = print(config, rolls);
    const paths = [["absent"], ...pathsIn(config)];
    const path = paths[choice % paths.length];

    const grown = withValue(config, [...path.slice(0, -1), "new key", "deep"], [1, "two"]);
    const longer = rewriteJson5(text, structuredClone(grown));
    expect(JSON5.parse(longer)).toEqual(grown);
    expect(isSubsequence(text, longer)).toBe(true);
    expect(comments(rewriteJson5(longer, structuredClone(config)))).toEqual(comments(text));

    const shrunk = withValue(config, path, undefined);
    const shorter = rewriteJson5(text, structuredClone(shrunk));
    expect(JSON5.parse(shorter)).toEqual(shrunk);
    expect(isSubsequence(shorter, text)).toBe(true);
  });
  fc.assert(property, { seed: SEED, numRuns: 2000 });
});

test("any run of switches gives the intended config and keeps the rest, and undoing them all restores the file", async () => {
  const runs = fc.array(fc.array(switches, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(configs, dice, runs, fc.boolean(), async (config, rolls, steps, viaFull) => {
    const original = print(config, rolls);
    const home = profileHome({ "openclaw.json": original });
    const target = await home.target();
    const intended = new Map();
    let written = 0;
    for (const step of steps) {
      const changes = step.filter(({ type, name }) => type !== "mcp-server" || config.mcp?.servers?.[name]);
      const proposal = { scenario: { changes } };
      if ((await applyProposal(target, proposal, (await reviewProposal(target, proposal)).id)).entry) written++;
      for (const change of changes) intended.set(change.name, change);

      const now = home.config();
      for (const [type, names] of [
        ["skill", SKILLS],
        ["mcp-server", SERVERS],
        ["tool", [...TOOLS, "canvas"]],
      ]) {
        for (const name of names)
          expect(isOn(now, { type, name })).toBe(intended.get(name)?.enabled ?? isOn(config, { type, name }));
      }
      expect(now.gateway).toEqual(config.gateway);
      for (const name of SERVERS) expect(now.mcp?.servers?.[name]?.args).toEqual(config.mcp?.servers?.[name]?.args);
      if (![...intended.values()].some(({ enabled }) => enabled) && steps.indexOf(step) === 0) {
        const flagsAside = (text) => text.replace(/true|false/g, "");
        expect(isSubsequence(flagsAside(original), flagsAside(home.read()))).toBe(true);
      }
    }
    if (viaFull) await home.apply({ profile: "full" });
    else for (; written > 0; written--) await home.undo();
    expect(home.read()).toBe(original);
  });
  await fc.assert(property, { seed: SEED, numRuns: 60 });
});
