// How much one drop may hold. The page checks the same limits before it uploads, so this file stays browser-safe.
import { UserError } from "../text/text";

const GIB = 1024 ** 3;

export const LIMITS = {
  uploadBytes: 8 * GIB,
  /** Of all archives together. */
  unpackedBytes: 16 * GIB,
  /** Files in an upload or folder, and entries of archives. */
  entries: 500_000,
  /** Archives within archives. */
  archiveDepth: 3,
};

export type Limits = typeof LIMITS;

export class LimitError extends UserError {}

const size = (bytes: number): string => `${Number((bytes / GIB).toPrecision(3))} GB`;

export const uploadTooLarge = ({ uploadBytes }: Limits): LimitError =>
  new LimitError({
    en: `A drop can hold ${size(uploadBytes)} at most. Run “clawback import” on the folder instead: it reads it in place.`,
    zh: `一次最多可拖入 ${size(uploadBytes)}。请改用“clawback import”导入该文件夹，它会就地读取。`,
  });

export const unpacksTooLarge = ({ unpackedBytes }: Limits): LimitError =>
  new LimitError({
    en: `The archive unpacks to more than ${size(unpackedBytes)}. Unpack it yourself and run “clawback import” on the folder.`,
    zh: `压缩包解压后超过 ${size(unpackedBytes)}。请自行解压，再用“clawback import”导入该文件夹。`,
  });

export const tooManyEntries = ({ entries }: Limits): LimitError =>
  new LimitError({
    en: `There are more than ${entries.toLocaleString("en")} files. Bring only OpenClaw's own folder, usually ~/.openclaw.`,
    zh: `文件超过 ${entries.toLocaleString("en")} 个。请只提供 OpenClaw 自己的文件夹，通常是 ~/.openclaw。`,
  });

export const nestedTooDeep = ({ archiveDepth }: Limits): LimitError =>
  new LimitError({
    en: `Archives are nested more than ${archiveDepth} deep. Unpack this one first.`,
    zh: `压缩包嵌套超过 ${archiveDepth} 层，请先解压。`,
  });
