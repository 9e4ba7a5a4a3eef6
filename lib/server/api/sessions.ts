import type { Filter, SessionQuery } from "../../store/results";
import { querySession } from "../../store/session-detail";
import { querySessions } from "../../store/session-list";
import type { Api } from "../serve";
import { type SourcesQuery, sessionSources } from "../session/sources";
import { sessionTimeline } from "../session/timeline";

export const sessionsApi = {
  list: ({ filter, query }: { filter: Filter; query: SessionQuery }, { store }) => querySessions(store, filter, query),

  /** Null if there is no such session. */
  async session(id: number, { store }) {
    const session = await querySession(store, id);
    if (!session) return null;
    const { summary, parent, children, explanation, estimated } = session;
    return { summary, parent, children, estimated, sources: explanation.sources, timeline: sessionTimeline(session) };
  },

  async sources({ id, ...query }: SourcesQuery & { id: number }, { store }) {
    const session = await querySession(store, id);
    return session ? sessionSources(session, query) : [];
  },
} satisfies Api;
