// Where each value of a JSON5 text lies. The text must already be known to parse.
import JSON5 from "json5";

export interface Node {
  kind: "object" | "array" | "scalar";
  start: number;
  end: number;
  members: Member[];
}

/** A property, or an array's item, whose key is then its index. */
export interface Member {
  key: string;
  start: number;
  value: Node;
  /** The offset of the comma after it, or -1. */
  comma: number;
}

const TRIVIA = /(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/)*/y;
const ATOM = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^'\\]*(?:\\[\s\S][^'\\]*)*'|[^\s,:/\]}]+/y;

export function locateValues(text: string): Node {
  let at = 0;
  const take = (pattern: RegExp): string => {
    pattern.lastIndex = at;
    const token = pattern.exec(text)?.[0] ?? "";
    at += token.length;
    return token;
  };

  function readKey(): string {
    const [key = ""] = Object.keys(JSON5.parse(`{${take(ATOM)}:0}`));
    take(TRIVIA);
    at += ":".length;
    return key;
  }

  function readValue(): Node {
    take(TRIVIA);
    const start = at;
    if (text[at] !== "{" && text[at] !== "[") {
      take(ATOM);
      return { kind: "scalar", start, end: at, members: [] };
    }
    const kind = text[at++] === "{" ? "object" : "array";
    const members: Member[] = [];
    for (take(TRIVIA); text[at] !== "}" && text[at] !== "]"; take(TRIVIA)) {
      const memberStart = at;
      const key = kind === "object" ? readKey() : String(members.length);
      const value = readValue();
      take(TRIVIA);
      members.push({ key, start: memberStart, value, comma: text[at] === "," ? at++ : -1 });
    }
    return { kind, start, end: ++at, members };
  }

  return readValue();
}

/** The member that counts: of duplicate keys, the last. */
export const memberAt = (node: Node | undefined, key: string): Member | undefined =>
  node?.members.findLast((member) => member.key === key);

export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Splices at one offset keep their order; removed ranges may overlap. */
export function applySplices(text: string, splices: Splice[]): string {
  let result = "";
  let at = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(at, Math.max(at, splice.start)) + splice.text;
    at = Math.max(at, splice.end);
  }
  return result + text.slice(at);
}
