import { LOOSE_FILES } from "@/lib/intake/wanted";
import type { Text } from "@/lib/text/text";

/** A home is called after its folder, except the one that collects loose files. */
export const homeLabel = (name: string): Text => (name === LOOSE_FILES.en ? LOOSE_FILES : { en: name, zh: name });
