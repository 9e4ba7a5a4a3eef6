import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readSettings } from "@/lib/openclaw/config/agent-settings";
import { applyEdits, editsFor } from "@/lib/openclaw/config/edits";
import { patchBetween } from "@/lib/openclaw/config/json";
import { leverSupport } from "@/lib/openclaw/config/levers";
import { scenarioFromPatch } from "@/lib/openclaw/config/patch";
import { agentIds } from "@/lib/openclaw/config/roster";
import { readDeniedTools, readServers } from "@/lib/openclaw/config/tools";
import { defaultSetup } from "@/lib/openclaw/default-setup";
import { KNOWN_VERSIONS } from "@/lib/openclaw/versions";
import { OTHER_SETTINGS } from "@/tests/support/other-settings";

const { oldest, middle, newest } = KNOWN_VERSIONS;
const defaults = { model: "anthropic/claude-opus-4-6" };
const alone = { agents: { defaults }, mcp: { servers: { "my.db": { command: "db" } } } };
const listed = { ...alone, agents: { defaults, list: [{ id: "main" }, { id: "Work" }] } };
const entries = { ...alone, agents: { defaults, entries: { main: { default: true }, work: {} } } };
const skills = ["mail", "notes"].map((name) => ({ name, key: `${name}-key`, origin: "workspace", gate: null }));

const setupsOf = (config, version, more = {}) =>
  agentIds(config).map((agent) => ({ ...defaultSetup(agent, { version, basis: "user" }), skills, ...more }));

function write(config, version, changes, more) {
  const result = editsFor({ changes }, config, setupsOf(config, version, more), version);
  const keys = Object.fromEntries(result.edits.map(({ path, value }) => [path.join("."), value]));
  return { ...result, keys, after: applyEdits(config, result.edits) };
}
const set = (values, agent) => [{ type: "settings", values, agent }];

describe("settings", () => {
  test("whatever is written reads back, all else stays, and the rest is said to be skipped", () => {
    const property = fc.property(
      fc.constantFrom([alone, oldest], [alone, newest], [listed, oldest], [listed, middle], [entries, newest]),
      fc.subarray(Object.entries(OTHER_SETTINGS)),
      fc.constantFrom(undefined, "main"),
      fc.constantFrom(null, "api-key", "subscription"),
      ([config, version], chosen, agent, anthropicAuth) => {
        const { after, skipped } = write(config, version, set(Object.fromEntries(chosen), agent), { anthropicAuth });
        const written = chosen.filter(([key]) => !skipped.some(({ setting }) => setting === key));
        const read = (from, id) => readSettings(from, id, version, anthropicAuth);
        expect(read(after, "main")).toEqual({ ...read(config, "main"), ...Object.fromEntries(written) });
        if (config === alone) return;
        if (agent) expect(read(after, "work")).toEqual(read(config, "work"));
        expect(read(after, "work").heartbeatMinutes).toBe(0);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test.each([oldest, middle, newest])("%s: exactly the levers that it lacks are skipped", (version) => {
    const lacking = Object.keys(OTHER_SETTINGS).filter((key) => !leverSupport(key, version).keys);
    const { skipped } = write(alone, version, set(OTHER_SETTINGS));
    expect(skipped.map(({ setting }) => setting).sort()).toEqual(lacking.sort());
  });

  test("a value that the config already gives is no edit, and one that OpenClaw rejects is skipped", () => {
    expect(write(alone, newest, set({ toolSearch: true, cacheRetention: "short", pruning: "off" })).edits).toEqual([]);
    expect(write(alone, oldest, set({ bootstrapMaxChars: 0, thinking: "adaptive" }))).toMatchObject({
      edits: [],
      skipped: [{ setting: "thinking" }, { setting: "bootstrapMaxChars" }],
    });
  });

  test("an agent's own value goes into its entry, in the form that the config uses", () => {
    const change = set({ bootstrapMaxChars: 5000 }, "work");
    expect(write(listed, middle, change).keys).toEqual({ "agents.list.1.bootstrapMaxChars": 5000 });
    expect(write(entries, newest, change).keys).toEqual({ "agents.entries.work.bootstrapMaxChars": 5000 });
    expect(write(listed, oldest, change).skipped).toHaveLength(1);
  });

  test("a model keeps its fallbacks and joins the list of allowed models", () => {
    const config = { agents: { defaults: { model: { primary: "a/x", fallbacks: ["a/y"] }, models: { "a/x": {} } } } };
    expect(write(config, middle, set({ chatModel: "b/z" })).keys).toEqual({
      "agents.defaults.model.primary": "b/z",
      "agents.defaults.models.b/z": {},
    });
  });

  test("setting the cache does not forbid the user's other models", () => {
    const { after } = write(alone, oldest, set({ cacheRetention: "long" }), { models: { "compat/gpt-4.1": {} } });
    expect(Object.keys(after.agents.defaults.models)).toEqual(["anthropic/claude-opus-4-6", "compat/gpt-4.1"]);
  });

  test.each([oldest, newest])("%s: resets can be switched off, also where direct chats have their own", (version) => {
    const session = { reset: { atHour: 5, idleMinutes: 600 }, resetByType: { direct: { idleMinutes: 90 } } };
    const never = { dailyResetHour: null, idleResetMinutes: null };
    expect(readSettings({ session }, "main", version, null)).toMatchObject({ dailyResetHour: 5, idleResetMinutes: 90 });
    expect(readSettings(write({ session }, version, set(never)).after, "main", version, null)).toMatchObject(never);
  });

  test("signing in to Anthropic changes the defaults", () => {
    expect(readSettings(alone, "main", middle, "subscription")).toMatchObject({
      pruning: "cache-ttl",
      pruningTtlMinutes: 60,
      heartbeatMinutes: 60,
    });
  });
});

describe("switches", () => {
  const off = (type, name, more) => ({ type, name, enabled: false, ...more });

  test("a skill goes by its key, and for one agent by that agent's list", () => {
    expect(write(alone, newest, [off("skill", "mail")]).keys).toEqual({ "skills.entries.mail-key.enabled": false });
    expect(write(listed, oldest, [off("skill", "mail", { agent: "work" })]).keys).toEqual({
      "agents.list.1.skills": ["notes"],
    });
    expect(write(alone, newest, [off("skill", "mail"), off("skill", "mail", { enabled: true })]).edits).toEqual([]);
  });

  test("a server is switched, removed or refused, as the version allows", () => {
    const change = [off("mcp-server", "my.db")];
    expect(write(alone, middle, change).edits).toEqual([
      { path: ["mcp", "servers", "my.db", "enabled"], value: false },
    ]);
    expect(write(alone, "2026.4.15", change).edits).toEqual([{ path: ["mcp", "servers", "my.db"], value: undefined }]);
    expect(write(alone, oldest, change).skipped).toHaveLength(1);
    const { after } = write(entries, newest, [off("mcp-server", "my.db", { agent: "work" })]);
    expect(["main", "work"].map((agent) => readServers(after, agent, newest)[0].enabled)).toEqual([true, false]);
  });

  test("a tool comes back out of a denied group, but not out of a pattern", () => {
    const on = [{ type: "tool", name: "web_fetch", enabled: true }];
    const { after } = write({ tools: { deny: ["group:web"] } }, newest, on);
    expect(readDeniedTools(after, "main", newest)).toEqual(["web_search", "x_search"]);
    expect(write({ tools: { deny: ["web_*"] } }, newest, on)).toMatchObject({
      edits: [],
      skipped: [{ change: on[0] }],
    });
  });

  test("a scenario survives the way through a merge patch", () => {
    const changes = [
      { type: "settings", values: { heartbeatMinutes: 120, dailyResetHour: 3 } },
      off("skill", "mail"),
      off("mcp-tool", "drop", { server: "my.db" }),
      off("tool", "browser"),
    ];
    const patch = patchBetween(alone, write(alone, newest, changes).after);
    expect(scenarioFromPatch(patch, alone, setupsOf(alone, newest))).toEqual({
      scenario: { changes },
      notSimulated: [],
    });
  });
});

test("a patch names the keys that are not simulated, those of other versions too", () => {
  const patch = {
    gateway: { port: 1 },
    agents: { defaults: { contextTokens: 9000 }, entries: { work: { model: "a/b" } } },
    mcp: { servers: { "my.db": { command: "other" } } },
  };
  const { scenario, notSimulated } = scenarioFromPatch(patch, entries, setupsOf(entries, newest));
  expect(notSimulated.sort()).toEqual(["agents.defaults.contextTokens", "gateway.port", "mcp.servers.my.db.command"]);
  expect(scenario.changes).toEqual([{ type: "settings", agent: "work", values: { chatModel: "a/b" } }]);
});
