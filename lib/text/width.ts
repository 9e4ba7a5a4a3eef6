const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe4f\uff01-\uff60\uffe0-\uffe6]/g;

/** Columns that text takes in a terminal. CJK takes two; so do emoji, which are two UTF-16 units. */
export const displayWidth = (text: string): number => text.length + (text.match(WIDE)?.length ?? 0);
