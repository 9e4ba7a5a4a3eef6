import { useSyncExternalStore } from "react";

const neverChanges = () => () => {};

/** False in the server's HTML, whose controls would ignore the user until the page's scripts have run. */
export const useHydrated = (): boolean =>
  useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
