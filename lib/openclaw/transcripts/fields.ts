// Reads values of unknown shape. Whatever is missing or of another type reads as empty.
import { isObject } from "../config/json";

export type Fields = Readonly<Record<string, unknown>>;

const NO_FIELDS: Fields = {};
const LATEST_TIME = Date.UTC(2200, 0);

export const fieldsOf = (value: unknown): Fields => (isObject(value) ? value : NO_FIELDS);

export const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isObject) : []);

export const textOf = (value: unknown): string => (typeof value === "string" ? value : "");

export const sizeOf = (value: unknown): number => (typeof value === "number" && value > 0 && value < 1e9 ? value : 0);

/** Milliseconds from a number or an ISO date; 0 if it is neither. */
export function timeOf(value: unknown): number {
  const time = typeof value === "number" ? value : Date.parse(textOf(value));
  return time > 0 && time < LATEST_TIME ? Math.floor(time) : 0;
}
