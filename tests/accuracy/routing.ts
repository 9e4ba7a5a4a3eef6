// Prints how often the skill ranker offers the right skill, offline and with the plugin's default settings.
import { table } from "@/lib/cli/terminal";
import {
  blindChineseRequests,
  bundledSkills,
  ninetyFiveSkills,
  ownChineseRequests,
  recall,
  referenceChineseRequests,
  toolE,
  withPastUses,
} from "@/tests/support/routing";
import { hasShared } from "@/tests/support/shared";

const rows = [["Requests", "Count", "Skills", "Recall@1", "Recall@5", "Target"]];

function score(name, target, skills, requests, past) {
  const { first, topFive } = recall(skills, requests, past);
  rows.push([name, `${requests.length}`, `${skills.length}`, first.toFixed(3), topFive.toFixed(3), target]);
}

if (hasShared) {
  const data = toolE();
  const { past, scored } = withPastUses(data, 10);
  score("ToolE, held out, no history", "0.65", data.skills, data.scored);
  score("ToolE, held out, ten past uses", "0.75", data.skills, scored, past);
  score("Chinese, reference set", "0.80", bundledSkills, referenceChineseRequests());
} else {
  console.log("The reference data is absent, so ToolE and the reference Chinese requests are skipped.");
}
score("Chinese, own set", "0.80", bundledSkills, ownChineseRequests);
score("Chinese, blind set", "0.80", bundledSkills, blindChineseRequests);
score("Chinese, own set, more skills", "", ninetyFiveSkills, ownChineseRequests);
console.log(`\nSkill routing\n${table(rows, "lrrrrr")}`);
