// What a stacked chart shows, and the room that its axes and marks take.

export interface Series {
  key: string;
  label: string;
  color: string;
  values: number[];
}

/** A sign above some columns. */
export interface Mark {
  symbol: string;
  label: string;
  color: string;
  indexes: number[];
}

export const MARK_ROW_HEIGHT = 13;
export const AXIS_SIZE = { left: 54, bottom: 26 };

export const topMargin = (marks: Mark[]): number => 10 + marks.length * MARK_ROW_HEIGHT;
