// The tools that the demo's agents are offered, by the sizes that a prompt report gives them.
import type { ToolSize } from "../openclaw/setup";
import { seeded } from "./random";

/** Characters of description and of schema, as OpenClaw 2026.6.11 reports them. */
const BUILT_IN: Record<string, [number, number]> = {
  read: [298, 304],
  edit: [326, 834],
  write: [127, 225],
  exec: [539, 1283],
  process: [456, 1074],
  cron: [3820, 8705],
  message: [60, 1793],
  sessions_list: [135, 435],
  sessions_send: [282, 275],
  sessions_spawn: [578, 1151],
  subagents: [132, 122],
  session_status: [278, 89],
  web_search: [65, 991],
  web_fetch: [93, 317],
  image: [169, 350],
  browser: [1537, 3570],
};

const SERVER_TOOLS = {
  github: `get_issue list_issues create_issue update_issue add_issue_comment search_issues get_pull_request
    list_pull_requests create_pull_request merge_pull_request get_pull_request_diff get_pull_request_files
    create_review list_commits get_commit list_branches create_branch get_file_contents push_files search_code
    list_workflow_runs get_job_logs rerun_workflow list_releases list_notifications fork_repository`,
  playwright: `navigate click type hover drag select_option press_key snapshot take_screenshot evaluate wait_for
    resize tabs file_upload handle_dialog console_messages network_requests close`,
  notion: `search fetch create_pages update_page move_pages duplicate_page create_database update_database
    query_database create_comment get_comments get_users get_teams`,
  sentry: "find_projects search_issues get_issue_details search_events get_trace update_issue find_releases",
  postgres: "query list_schemas list_tables describe_table explain_query",
};

export const SERVERS = Object.keys(SERVER_TOOLS);

export const builtInTools: ToolSize[] = Object.entries(BUILT_IN).map(([name, [summaryChars, schemaChars]]) => ({
  name,
  summaryChars,
  schemaChars,
}));

const sizes = seeded(7919);

export const mcpTools: ToolSize[] = Object.entries(SERVER_TOOLS).flatMap(([server, names]) =>
  names.split(/\s+/).map((name) => ({
    name: `${server}__${name}`,
    summaryChars: sizes.between(120, 520),
    schemaChars: server === "notion" ? sizes.between(1500, 3600) : sizes.between(450, 1700),
  })),
);
