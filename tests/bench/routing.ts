// CPU time of routing one message among 1,000 skills. The target is under 5 ms.

import { createRanker } from "@/lib/plugin/ranker/ranker";
import { requestText } from "@/lib/plugin/ranker/request-text";
import { ninetyFiveSkills, offered, ownChineseRequests } from "@/tests/support/routing";

const TARGET_MS = 5;

function cpuMs(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

// Each skill mixes two real descriptions, so that common words are as common as in a real catalogue.
const real = (at) => ninetyFiveSkills[at % ninetyFiveSkills.length];
const skills = Array.from({ length: 1000 }, (_, at) => ({
  name: `${real(at).name}-${at}`,
  description: `${real(at).description} ${real(at * 7 + Math.floor(at / 95)).description}`,
}));
const messages = [
  ...ownChineseRequests.map(({ message }) => message),
  ...ninetyFiveSkills.map((skill) => skill.description),
];

const indexMs = cpuMs(() => createRanker(skills));
const ranker = createRanker(skills);
const turnMs = cpuMs(() => {
  for (const [at, message] of messages.entries())
    offered(ranker, requestText(message), messages.slice(Math.max(0, at - 3), at));
});
const each = turnMs / messages.length;
console.log(
  `Routing among ${skills.length} skills: ${each.toFixed(2)} ms a message, with three earlier ones ` +
    `(target: under ${TARGET_MS} ms). Indexing them, once: ${indexMs.toFixed(0)} ms.`,
);
if (each >= TARGET_MS) process.exitCode = 1;
