// CPU time of routing one message among 1,000 skills.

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

export function* measure() {
  const indexMs = cpuMs(() => createRanker(skills));
  yield { work: "Index 1,000 skills, once", measured: `${indexMs.toFixed(0)} ms of CPU` };

  const ranker = createRanker(skills);
  const allMs = cpuMs(() => {
    for (const [at, message] of messages.entries()) {
      offered(ranker, requestText(message), messages.slice(Math.max(0, at - 3), at));
    }
  });
  const eachMs = allMs / messages.length;
  yield {
    work: "Route a message among 1,000 skills, with three earlier ones",
    measured: `${eachMs.toFixed(1)} ms of CPU`,
    target: `under ${TARGET_MS} ms`,
    met: eachMs < TARGET_MS,
  };
}
