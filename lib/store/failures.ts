// Turns failures of the store's own file into messages that say what to do.
import { type Text, UserError } from "../text/text";

const CAUSES: [RegExp, (dataDir: string) => Text][] = [
  [
    /SQLITE_FULL|SQLITE_IOERR|ENOSPC|EDQUOT|EFBIG/,
    (dataDir) => ({
      en: `Could not write to ${dataDir}: the disk is full or failing. Nothing is lost. Free some space and try again.`,
      zh: `无法写入 ${dataDir}：磁盘已满或出现故障。数据没有丢失，请释放一些空间后重试。`,
    }),
  ],
  [
    /SQLITE_(READONLY|CANTOPEN)|EACCES|EPERM|EROFS|ENOTDIR|EEXIST/,
    (dataDir) => ({
      en: `${dataDir} is not a folder that you can write to. Choose another with --data-dir.`,
      zh: `${dataDir} 不是可写入的文件夹。请用 --data-dir 另选一个。`,
    }),
  ],
  [
    /SQLITE_(CORRUPT|NOTADB)/,
    (dataDir) => ({
      en: `The store in ${dataDir} is damaged. Move clawback.db away from there, and Clawback will read your logs afresh.`,
      zh: `${dataDir} 中的数据库已损坏。请把其中的 clawback.db 移走，Clawback 会重新读取日志。`,
    }),
  ],
];

export function storeFailure(error: unknown, dataDir: string): unknown {
  let root = error;
  // Drizzle wraps the driver's error in one that quotes the whole statement and its values.
  while (root instanceof Error && !("code" in root) && root.cause) root = root.cause;
  const code = root instanceof Error && "code" in root ? String(root.code) : "";
  const describe = CAUSES.find(([pattern]) => pattern.test(code))?.[1];
  return describe ? new UserError(describe(dataDir)) : root;
}
