import { join } from "node:path";
import { isUserError } from "../../text/errors";
import { secretsIn } from "../../text/secrets";
import { readConfig, readDotEnv } from "../config/read";
import { readJson } from "./files";
import { listDir } from "./locate";
import type { Home } from "./relocate";

function configIfValid(home: Home) {
  try {
    return readConfig(home)?.value;
  } catch (error) {
    if (isUserError(error)) return undefined;
    throw error;
  }
}

/** The literal secrets in a home's config, `.env` and `models.json` files, for `maskSecrets`. Never store them. */
export function knownSecrets(home: Home): string[] {
  const agents = join(home.stateDir, "agents");
  const models = listDir(agents).map((id) => readJson(join(agents, id, "agent", "models.json")));
  return secretsIn([configIfValid(home), { env: readDotEnv(home) }, models]);
}
