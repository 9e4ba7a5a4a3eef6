import "@fontsource-variable/inter";
import "./globals.css";
import type { Metadata } from "next";
import { cookies, headers } from "next/headers";
import type { ReactNode } from "react";
import { Frame } from "@/components/shell/frame";
import { PREFERENCES_COOKIE, readPreferences } from "@/components/shell/preferences";
import { runningDashboard } from "@/lib/server/context";
import { LANGUAGE_TAGS } from "@/lib/text/format";

export const metadata: Metadata = { icons: "/icon.svg" };

export default async function Layout({ children }: { children: ReactNode }) {
  const saved = (await cookies()).get(PREFERENCES_COOKIE)?.value;
  const preferences = readPreferences(saved, (await headers()).get("accept-language"));
  return (
    <html lang={LANGUAGE_TAGS[preferences.locale]} data-theme={preferences.theme}>
      <body>
        <Frame preferences={preferences} status={await runningDashboard().status()}>
          {children}
        </Frame>
      </body>
    </html>
  );
}
