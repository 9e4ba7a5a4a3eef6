import { type Call, connect } from "@/components/shell/api";
import type { Applied } from "@/lib/profiles/apply";
import type { Review } from "@/lib/profiles/review";
import type { ChangeRequest } from "@/lib/server/api/changes";
import type { profilesApi } from "@/lib/server/api/profiles";

export const profiles = connect<typeof profilesApi>("profiles");

/** Any area whose server side includes `changeCalls`. */
export interface ChangeApi<Input> {
  review: Call<ChangeRequest<Input>, Review>;
  apply: Call<ChangeRequest<Input> & { id: string }, Applied>;
  download: Call<ChangeRequest<Input> & { config?: string }, string>;
}
