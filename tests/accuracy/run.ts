// `npm run accuracy`: every measure of accuracy, beside its bar.
import { hasShared } from "@/tests/support/shared";
import { printLedgerAccuracy } from "./ledger";

if (hasShared) await printLedgerAccuracy();
else console.log("The reference data is absent, so attribution and predictions are skipped.");
await import("./routing");
