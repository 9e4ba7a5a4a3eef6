"use client";
import { Fragment, type ReactNode, useState } from "react";
import { I18nProvider } from "@/components/ui/i18n";
import type { Status } from "@/lib/server/context";
import { LANGUAGE_TAGS } from "@/lib/text/format";
import { Banners } from "./banners";
import { DisplaySettings } from "./display-settings";
import { ImportProvider } from "./import/import-provider";
import { messages } from "./messages";
import { type Preferences, savePreferences } from "./preferences";
import { Sidebar } from "./sidebar";
import { StatusProvider, useStatus } from "./status";

/** Everything around a page. */
export function Frame(props: { preferences: Preferences; status: Status; children: ReactNode }) {
  const [preferences, setPreferences] = useState(props.preferences);
  function change(next: Preferences) {
    setPreferences(next);
    savePreferences(next);
    document.documentElement.lang = LANGUAGE_TAGS[next.locale];
    document.documentElement.dataset.theme = next.theme;
  }
  return (
    <I18nProvider locale={preferences.locale} currency={preferences.currency}>
      <StatusProvider initial={props.status}>
        <ImportProvider>
          <a
            href="#content"
            className="fixed top-2 left-2 z-50 not-focus:sr-only rounded-md bg-ink px-3 py-2 text-surface"
          >
            {messages.skipToContent[preferences.locale]}
          </a>
          <div className="flex min-h-dvh flex-col lg:flex-row">
            <Sidebar settings={<DisplaySettings preferences={preferences} onChange={change} />} />
            <main id="content" className="min-w-0 flex-1">
              <Banners />
              <ResetOnDemoSwitch>{props.children}</ResetOnDemoSwitch>
            </main>
          </div>
        </ImportProvider>
      </StatusProvider>
    </I18nProvider>
  );
}

/** No figure or half-made change may carry over between the demo and the user's own data. */
function ResetOnDemoSwitch({ children }: { children: ReactNode }) {
  return <Fragment key={String(useStatus().demo)}>{children}</Fragment>;
}
