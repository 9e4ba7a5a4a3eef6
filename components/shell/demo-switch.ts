"use client";
import { useRouter } from "next/navigation";
import { shell } from "./status";
import { useAction } from "./use-query";

/** Switching leads to the overview, since ids and filters in the URL belong to the data that is left. */
export function useDemoSwitch() {
  const router = useRouter();
  const { run, pending, error } = useAction(async (shown: boolean) => {
    await shell.showDemo(shown);
    router.push("/");
  });
  return { show: run, pending, error };
}
