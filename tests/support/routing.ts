// Labelled requests for the skill ranker, and its recall on them with the plugin's default settings.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readOptions } from "@/lib/plugin/options";
import { chooseSkills } from "@/lib/plugin/ranker/choose";
import { createRanker } from "@/lib/plugin/ranker/ranker";
import { sharedDir } from "./shared";

const fixture = (name) => join(import.meta.dirname, "../fixtures/routing", name);
const reference = (name) => join(sharedDir, "routing-data", name);

const skillsIn = (file) =>
  Object.entries(JSON.parse(readFileSync(file, "utf8"))).map(([name, description]) => ({ name, description }));

function requestsIn(file) {
  const rows = readFileSync(file, "utf8").trim().split("\n").slice(1);
  return rows.map((row) => row.split("\t")).map(([message, right]) => ({ message, right: right.split(" ") }));
}

export const bundledSkills = skillsIn(fixture("bundled-skills.json"));
export const ninetyFiveSkills = [...bundledSkills, ...skillsIn(fixture("added-skills.json"))];
export const ownChineseRequests = requestsIn(fixture("chinese-requests.tsv"));
/** Written without sight of the ranker's vocabulary. Never tune to them. */
export const blindChineseRequests = requestsIn(fixture("chinese-requests-blind.tsv"));
export const referenceChineseRequests = () => requestsIn(reference("chinese.tsv"));

/** A quarter of the queries, picked by hash, set the ranker's weights and serve as past uses. The rest are scored. */
export function toolE() {
  const rows = readFileSync(reference("single-tool.csv"), "utf8").matchAll(/^("(?:[^"]|"")*"|[^,\n]*),(.*?)\r?$/gm);
  const requests = [...rows].slice(1).map(([, cell, tool]) => ({
    message: cell.startsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell,
    right: [tool],
  }));
  const isTuning = ({ message }) => createHash("sha256").update(message).digest()[0] % 4 === 0;
  return {
    skills: skillsIn(reference("tools.json")),
    tuning: requests.filter(isTuning),
    scored: requests.filter((request) => !isTuning(request)),
  };
}

/** Takes up to `count` past uses of each skill, from the tuning queries first. No query is both learned and scored. */
export function withPastUses({ tuning, scored }, count) {
  const taken = new Map();
  const past = [...tuning, ...scored].filter(({ right: [skill] }) => {
    taken.set(skill, (taken.get(skill) ?? 0) + 1);
    return taken.get(skill) <= count;
  });
  const learned = new Set(past.map(({ message }) => message));
  return { past, scored: scored.filter(({ message }) => !learned.has(message)) };
}

export const offered = (ranker, message, earlier = []) =>
  chooseSkills(ranker, { message, earlier }, readOptions({}).router).map(({ name }) => name);

export function recall(skills, requests, past = []) {
  const ranker = createRanker(skills);
  for (const { message, right } of past) ranker.learn(right[0], message);
  const places = requests.map(({ message, right }) =>
    offered(ranker, message).findIndex((name) => right.includes(name)),
  );
  const within = (top) => places.filter((place) => place >= 0 && place < top).length / requests.length;
  return { first: within(1), topFive: within(5) };
}
