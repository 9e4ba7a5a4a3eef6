// The sizes of OpenClaw's own tools on a stock install, for those that a log can't show: denied, hidden or withheld.
import type { ToolSize } from "../setup";
import { has } from "../versions";

/** Each entry is `name:description:schema`, in characters, as the release reports them. */
const parse = (table: string): ToolSize[] =>
  table
    .trim()
    .split(/\s+/)
    .map((entry) => {
      const [name = "", summary, schema] = entry.split(":");
      return { name, summaryChars: Number(summary), schemaChars: Number(schema) };
    });

const OLDEST = parse(`
  read:298:392 edit:129:591 write:127:313 exec:181:1086 process:85:961 browser:1251:1897 canvas:106:661 nodes:115:1500
  message:89:4181 tts:152:223 agents_list:118:33 sessions_list:54:212 sessions_history:36:161 sessions_send:84:273
  sessions_spawn:134:492 subagents:105:191 session_status:207:89 web_search:175:895 web_fetch:129:374`);

const MIDDLE = parse(`
  read:298:304 edit:326:834 write:127:225 apply_patch:132:153 exec:539:1283 process:456:1074 nodes:143:1782
  cron:3820:8705 message:60:1793 tts:217:264 gateway:566:649 agents_list:63:33 get_goal:71:33 create_goal:155:267
  update_goal:212:207 skill_workshop:171:2273 sessions_list:135:435 sessions_history:117:162 sessions_send:282:275
  sessions_spawn:578:1151 sessions_yield:79:60 subagents:132:122 session_status:278:89 web_search:65:991
  web_fetch:93:317 image:169:350 browser:1537:3570 canvas:106:724 file_fetch:639:609 dir_list:577:724
  dir_fetch:598:767 file_write:550:975`);

const NEWEST = parse(`
  ls:192:254 read:164:481 edit:130:501 write:49:191 apply_patch:71:153 exec:503:1242 process:258:1164
  dashboard:1373:2581 nodes:516:2897 mobile_ui:469:2042 computer:487:4807 automations:5324:8636 sessions:570:4067
  theme:790:4453 terminal:281:419 portal:681:543 message:53:2841 tts:245:264 github_identity_status:205:62
  transcripts:112:999 gateway:172:441 plugins:520:666 openclaw:350:196 agents_list:116:33 get_goal:101:33
  create_goal:264:306 update_goal:543:207 skill_workshop:1990:4448 progress_card:1741:401 ask_user:857:1248
  secrets:798:1211 sessions_list:880:1110 sessions_history:511:676 sessions_search:177:179 conversations_list:159:182
  conversations_send:152:212 conversations_turn:190:274 sessions_send:1399:462 sessions_spawn:2782:5196
  agents_wait:202:190 sessions_yield:337:457 subagents:194:344 session_status:192:135 web_search:164:991
  web_fetch:78:317 view_image:251:360 browser:4446:4933 canvas:67:398 file_fetch:642:609 dir_list:795:724
  dir_fetch:796:639 file_write:603:1028 memory_search:878:250 memory_get:681:241 intent:266:641
  node_inference:206:646 talk_voice:423:212`);

export const SEARCH_TOOLS = parse("tool_search:502:1139 tool_describe:92:125 tool_call:61:210");

export function stockTools(version: string): ToolSize[] {
  if (has(version, "runtimeContextMessage")) return NEWEST;
  return has(version, "cacheBoundary") ? MIDDLE : OLDEST;
}
