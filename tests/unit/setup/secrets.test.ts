import fc from "fast-check";
import { expect, test } from "vitest";
import { MASK, maskSecrets, redactConfig, secretsIn } from "@/lib/text/secrets";

const body = "Zq81xLm04TtPw7aKc93Rv5NbYe26HdUs7fGj";

test.each([
  `sk-ant-api03-${body}`,
  `key sk-${body}`,
  `ghp_${body}`,
  `https://api.telegram.org/bot123456789:${body}/getMe`,
  `Authorization: Bearer ${body}`,
  `Authorization: Basic ${body}`,
  `AIza${body}`,
  `eyJhbGciOiJIUzI1.${body}.sig`,
  `-----BEGIN RSA PRIVATE KEY-----\n${body}\n-----END RSA PRIVATE KEY-----`,
  `postgres://me:${body}@db.example/app`,
  `https://example.com/mcp?key=${body}&x=1`,
  `export MY_API_KEY=${body}`,
  `{"password": "${body}"}`,
  String.raw`{\"token\":\"${body}\"}`,
  `- **Password:** ${body}`,
  `tool --auth-token ${body}`,
  `数据库密码：${body}，请保密`,
])("masks %s at the same length", (text) => {
  const masked = maskSecrets(text);
  expect(masked).not.toContain(body.slice(4, 12));
  expect(masked).toHaveLength(text.length);
});

test.each([
  "The task-planner-for-the-whole-week skill costs 5,000 tokens: remove it.",
  "maxTokens: 160000, and the bearer responsibilities stay",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: OpenClaw's own syntax
  'apiKey: "${ANTHROPIC_API_KEY}"',
  "See https://example.com:8080/a/b?page=2 at 10:30 🌱 今天浇水",
])("leaves %s alone", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test("keeps the length and the line breaks of any text", () => {
  const parts = fc.constantFrom("token=", "sk-", body, "\n", "\r\n", " ", "😀", "://a:", "@", "Bearer ", "密码：");
  const property = fc.property(fc.array(parts), (pieces) => {
    const text = pieces.join("");
    const masked = maskSecrets(text);
    expect(masked.split("").every((char, i) => char === text[i] || (char === MASK && text[i] !== "\n"))).toBe(true);
    expect(masked).toHaveLength(text.length);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a config loses its secrets wherever they are, and keeps what is priced", () => {
  const config = {
    gateway: { auth: { mode: "token", token: "plain words one" } },
    models: { providers: { x: { apiKey: "plainwordstwo", models: [{ id: "m", maxTokens: 4000 }] } } },
    skills: { entries: { "api-token": { enabled: false, env: { REGION: "plain-3-words" } } } },
    mcp: {
      servers: {
        local: { command: "npx", args: ["-y", "server", "--key", "plainwordsfour", "DB=plain5words"] },
        remote: {
          url: `https://me:plain6words@example.com/s/${body}/mcp?k=plain7words`,
          headers: { X: "plain8words" },
        },
        env: { command: "node", toolFilter: { exclude: ["delete"] } },
      },
    },
    note: "the token is plainwordstwo",
  };
  const redacted = redactConfig(config);
  expect(JSON.stringify(redacted)).not.toMatch(new RegExp(`plain|${body}`));
  expect(redacted.mcp.servers.local.args.slice(0, 3)).toEqual(["-y", "server", "--key"]);
  expect(redacted.mcp.servers.env).toEqual(config.mcp.servers.env);
  expect(redacted.models.providers.x.models).toEqual(config.models.providers.x.models);
  expect(maskSecrets("it said plainwordsfour and plain8words", secretsIn(config))).not.toContain("plain");
});

test("a password among a server's arguments is masked, and its package, port and path are not", () => {
  const plain = ["-y", "@scope/mcp-server", "-p", "8080", "-p", "context7/cli", "C:\\Users\\Me", "stdio", "Documents"];
  const { args } = redactConfig({ args: [...plain, "-p", "hunter22", "Tr0ub4dor&3"] });
  expect(args).toEqual([...plain, "-p", "••••••••", "•••••••••••"]);
});

test("a model that a server's env also names stays readable where the agent uses it", () => {
  const agents = { defaults: { model: { primary: "anthropic/claude-sonnet-4-6" } } };
  expect(redactConfig({ agents, mcp: { servers: { a: { env: { MODEL: "claude-sonnet-4-6" } } } } }).agents).toEqual(
    agents,
  );
});
