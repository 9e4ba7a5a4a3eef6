import { type Target, targetOf } from "../profiles/target";
import { listHomes } from "../store/homes";
import type { HomeInfo } from "../store/results";
import type { Store } from "../store/store";

/** The home that was named or found. Where there is none, the first import stands in, so that it can be simulated. */
export async function homeTarget(store: Store, home: HomeInfo | null): Promise<Target> {
  return targetOf(store, (home ?? (await listHomes(store))[0])?.id);
}
