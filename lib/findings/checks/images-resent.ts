// Images that stay in the conversation after the model has looked at them.
import { has } from "../../openclaw/versions";
import { counted } from "../../text/counted";
import { formattedText } from "../../text/format";
import { carriedEvidence, carriedIn, spentOn } from "../evidence";
import type { Observation } from "../finding";
import { settingsFix } from "../fixes";
import { type Survey, sumOf } from "../survey";

const LEAST_SENDS = 5;
const SMALLER_PIXELS = 800;

const SMALLER = {
  title: { en: `Shrink images to ${SMALLER_PIXELS} pixels`, zh: `把图片缩小到 ${SMALLER_PIXELS} 像素` },
  givesUp: { en: "Small print in a screenshot gets harder to read.", zh: "截图中的小字会更难辨认。" },
};

export function imagesResent(survey: Survey): Observation[] {
  const images = carriedIn(survey.history).filter(({ kind, carried }) => kind === "image" && carried >= LEAST_SENDS);
  if (images.length === 0) return [];
  const count = sumOf(images, ({ session, item }) => session.record.conversation.items[item]?.images ?? 1);
  const most = images.reduce((largest, { carried }) => Math.max(largest, carried), 0);
  const canShrink = survey.setups.every(({ settings }) => settings.imageMaxPixels > SMALLER_PIXELS);
  const keepsForever = survey.setups.some(({ version }) => !has(version.version, "windowedHistoryLimits"));
  return [
    {
      kind: "images-resent",
      title: formattedText((f) => ({
        en: `${counted(count, "image")} sent again and again, up to ${f.count(most)} times`,
        zh: `${f.count(count)} 张图片被反复发送，最多达 ${f.count(most)} 次`,
      })),
      detail: {
        en: "A photo or screenshot stays in the conversation after the model has looked at it, and each later request pays for it again.",
        zh: "照片或截图在模型看过之后仍留在对话里，之后的每次请求都要再为它付费。",
      },
      evidence: carriedEvidence(images),
      fixes: canShrink ? settingsFix(survey, { imageMaxPixels: SMALLER_PIXELS }, SMALLER) : [],
      advice: keepsForever
        ? {
            en: "Your OpenClaw keeps a tool's images until the session ends; from 2026.5.28 on it drops them after three turns. Update it, or send /new after work with images.",
            zh: "你的 OpenClaw 会把工具返回的图片一直保留到会话结束；2026.5.28 起三轮之后即会丢弃。请升级，或在处理完图片后发送 /new。",
          }
        : {
            en: "Images go after three turns, so they cost most in long runs of tool calls. Ask for text, such as a page's content, where that will do.",
            zh: "图片在三轮之后才会丢弃，因此在连续调用工具时最费钱。能用文字（如网页正文）时就别用截图。",
          },
      fallback: spentOn(images),
    },
  ];
}
