import { createContext, use } from "react";
import type { ChosenFile } from "./chosen-files";

export interface Importer {
  /** Opens the dialog with the pickers. */
  choose(): void;
  start(files: ChosenFile[] | Promise<ChosenFile[]>): void;
}

export const ImportContext = createContext<Importer>({ choose() {}, start() {} });

export const useImport = (): Importer => use(ImportContext);
