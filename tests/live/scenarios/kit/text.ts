// Seeded filler text. The same seed and vocabulary always give the same bytes.
const WORDS = {
  subjects: [
    "the night shift",
    "the irrigation timer",
    "the seed supplier",
    "our delivery van",
    "the north bench",
    "a volunteer",
    "the humidity sensor",
    "the weekend market stall",
    "the compost crew",
    "the order form",
  ],
  verbs: [
    "should double-check",
    "usually delays",
    "has already replaced",
    "must never overwrite",
    "quietly records",
    "needs to confirm",
    "keeps track of",
    "is responsible for",
  ],
  objects: [
    "the tomato seedlings",
    "last month's invoices",
    "the frost warning",
    "every pending refund",
    "the spare valve",
    "the potting schedule",
    "our wholesale price list",
    "the rainwater tank level",
    "the germination log",
  ],
  endings: [
    "before the doors open",
    "unless the forecast changes",
    "so that nothing is ordered twice",
    "whenever stock runs low",
    "and explain why in one line",
    "at the end of each week",
    "without waking anyone up",
  ],
  chinese: [
    [
      "回答问题之前，",
      "遇到不确定的情况时，",
      "每天早上开门以前，",
      "如果客人催得很急，",
      "整理温室记录的时候，",
      "在寒潮到来之前，",
    ],
    [
      "先核对库存和订单，",
      "请用简短清楚的句子说明原因，",
      "不要擅自修改价格表，",
      "把浇水的时间写进日志，",
      "优先照顾刚发芽的幼苗，",
      "记得检查水泵和阀门，",
    ],
    ["然后再给出建议。", "以免重复采购。", "语气要温和而直接。", "必要时提醒值班的同事。", "这样月底对账会轻松很多。"],
  ],
  nouns: [
    "valve",
    "sensor",
    "order",
    "seedling",
    "invoice",
    "bench",
    "pump",
    "label",
    "route",
    "harvest",
    "compost",
    "frost",
    "tray",
    "market",
    "supplier",
    "refund",
    "shade",
    "soil",
    "tank",
  ],
  actions: ["audit", "planner", "report", "lookup", "reminder"],
};

export function textKit(seed) {
  let state = seed;
  const int = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (list) => list[int(list.length)];
  const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const fill = (chars, make) => {
    let text = "";
    for (let index = 0; text.length < chars; index++) text += make(index);
    return text;
  };
  const english = () =>
    `${[WORDS.subjects, WORDS.verbs, WORDS.objects, WORDS.endings].map(pick).join(" ")}. `.replace(/^./, (c) =>
      c.toUpperCase(),
    );
  const chinese = () => WORDS.chinese.map(pick).join("");
  const paragraph = (chineseShare) =>
    repeat(4, int(100) < chineseShare * 100 ? chinese : english)
      .join("")
      .trim();

  return {
    sentences: (count) => repeat(count, english).join("").trim(),
    /** Markdown of about `chars` characters; `chineseShare` is the share of paragraphs in Chinese. */
    document: (title, chars, chineseShare = 0) =>
      `# ${title}\n` +
      fill(chars, (index) => `${index % 5 ? "" : `\n## On the ${pick(WORDS.nouns)}\n`}\n${paragraph(chineseShare)}\n`),
    checklist: (title, chars) => `# ${title}\n\n${fill(chars, () => `- ${english().trim()}\n`)}`,
    log: (chars) =>
      fill(
        chars,
        (index) =>
          `${new Date(1.79e12 + index * 41_000).toISOString()} ${pick(["INFO", "INFO", "WARN"])} ${pick(WORDS.nouns)}-${int(9)} ${pick(WORDS.actions)} took=${int(90)}ms\n`,
      ),
    csv: (chars) =>
      "id,item,quantity,price\n" +
      fill(chars, (index) => `${1000 + index},${pick(WORDS.nouns)},${int(40)},${int(30)}.50\n`),
    code: (chars) =>
      fill(chars, (index) => {
        const name = pick(WORDS.nouns);
        return `// ${english().trim()}\nexport function ${pick(WORDS.actions)}${index}(${name}s) {\n  return ${name}s.filter((${name}) => ${name}.count > ${int(50)});\n}\n\n`;
      }),
    /** Workspace files for `count` skills, with descriptions of one to three sentences. */
    skills: (count) =>
      Object.fromEntries(
        skillNames(count).map((name) => [
          `skills/${name}/SKILL.md`,
          `---\nname: ${name}\ndescription: ${repeat(1 + int(3), english)
            .join("")
            .trim()}\n---\n\n# ${name}\n\n${paragraph(0)}\n`,
        ]),
      ),
  };
}

export const skillNames = (count) =>
  WORDS.nouns.flatMap((noun) => WORDS.actions.map((action) => `${noun}-${action}`)).slice(0, count);
