import JSON5 from "json5";
import { expect, test } from "vitest";
import { withValue } from "@/lib/openclaw/config/json";
import { rewriteJson5 } from "@/lib/profiles/json5/rewrite";
import { takeBack } from "@/lib/profiles/merge";

const edit = (text, path, value) => rewriteJson5(text, withValue(JSON5.parse(text), path, value));

test.each([
  ["a value, between comments", "{a: /* x */ 1, // y\n}", "a", 2, "{a: /* x */ 2, // y\n}"],
  ["a key that is a keyword", "{default: true, null: 1}", "default", false, "{default: false, null: 1}"],
  ["the last of two equal keys", "{a: 1, a: 2}", "a", 3, "{a: 1, a: 3}"],
  ["both of two equal keys", "{a: 1, b: 0, a: 2}", "a", undefined, "{ b: 0}"],
  ["a key after a line comment", '{\n  "a": 1 // one\n}', "b", 2, '{\n  "a": 1, // one\n  "b": 2\n}'],
  [
    "a key with CRLF, tabs and a BOM",
    "\ufeff{\r\n\ta: 'x',\r\n}\r\n",
    "b.c-d",
    "y",
    "\ufeff{\r\n\ta: 'x',\r\n\tb: { 'c-d': 'y' },\r\n}\r\n",
  ],
  ["a key of an empty object", '{\n  "a": {}\n}', "a.b", 1, '{\n  "a": {\n    "b": 1\n  }\n}'],
  ["a key in a file on one line", '{"a":1}', "b", [1], '{"a":1, "b": [1]}'],
  ["a removed line, but not its comments", "{\n  a: 1,\n  // why\n  b: 2\n}", "b", undefined, "{\n  a: 1\n  // why\n}"],
  ["a key that shares a line below a comment", "{ // c\n a: 1, b: 2 }", "a", undefined, "{ // c\n  b: 2 }"],
  ["a list, item by item", "{a: ['x', /* y */ 'y', 'z']}", "a", ["y", "z", "w"], "{a: [ /* y */ 'y', 'z', 'w']}"],
  ["next to odd numbers and strings", "{a: 0xFF, b: '}\\'//', c: .5}", "c", 1, "{a: 0xFF, b: '}\\'//', c: 1}"],
])("edits %s", (_, text, path, value, expected) => {
  expect(edit(text, path, value)).toBe(expected);
});

test("a block comes back as it was written", () => {
  const before = "{\n  a: {\n    // mine\n    n: 0x10,\n  },\n}";
  expect(rewriteJson5("{\n  b: 1,\n}", { b: 1, a: { n: 16 } }, before)).toContain("{\n    // mine\n    n: 0x10,\n  }");
});

test.each([
  ["keeps a key added beside ours", {}, { s: { on: false } }, { s: { on: false, k: 1 } }, { s: { k: 1 } }, []],
  ["keeps a value changed since", { n: 1 }, { n: 2 }, { n: 3 }, { n: 3 }, ["n"]],
  ["takes only our items from a list", {}, { deny: ["a"] }, { deny: ["a", "b"] }, { deny: ["b"] }, []],
  [
    "never leaves an allowlist of the user's one addition",
    { x: {} },
    { x: { skills: ["a"] } },
    { x: { skills: ["a", "b"] } },
    { x: {} },
    ["x.skills"],
  ],
  [
    "finds an agent that moved in its list",
    { list: [{ id: "a" }] },
    { list: [{ id: "a", n: 1 }] },
    { list: [{ id: "b" }, { id: "a", n: 1 }] },
    { list: [{ id: "b" }, { id: "a" }] },
    [],
  ],
])("taking back %s", (_, before, written, now, value, drifted) => {
  expect(takeBack({ before, written, now })).toEqual({ value, drifted });
});
