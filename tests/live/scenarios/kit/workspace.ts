// Bootstrap files shared by the scenarios.
export const smallWorkspace = (text) => ({
  "AGENTS.md": text.document("Working rules", 3200),
  "SOUL.md": text.document("Soul", 1500),
  "IDENTITY.md": "# Identity\n\n- Name: Fern\n- Role: assistant at a small plant nursery\n",
  "USER.md": text.document("About the owner", 600),
  "TOOLS.md": text.checklist("Local tools", 1400),
});

export const heavyWorkspace = (text) => ({
  ...smallWorkspace(text),
  "SOUL.md": text.document("Soul 灵魂", 27_000, 0.72),
  "MEMORY.md": text.document("Long-term memory", 6500, 0.2),
  ...text.skills(95),
});
