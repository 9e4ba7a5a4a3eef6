// Where attribution adds up its amounts: by source, or by single item for a treemap's deepest level.
import { type Leaf, SOURCE_KINDS, SOURCE_NAMES, type SourceKind, type SourceTotal } from "./explanation";
import type { FixedPrompt, PromptSegment } from "./frame";
import type { Piece } from "./steps";

export interface Account extends Leaf {
  kindIndex: number;
}

const KIND_INDEX = new Map(SOURCE_KINDS.map((kind, index) => [kind, index]));

function newAccount(kindIndex: number, name: string, item = -1, detail = ""): Account {
  const kind = SOURCE_KINDS[kindIndex] ?? "unattributed";
  return { kind, kindIndex, name, item, detail, tokens: 0, usd: 0, size: 0, carried: 0, cut: false };
}

export class Accounts {
  private readonly byName = SOURCE_KINDS.map(() => new Map<string, Account>());
  private readonly byPiece = new Map<Piece, Account>();
  private readonly byPrompt = new Map<FixedPrompt, Account[]>();
  /** Prompts often share a list of parts, such as the skills, which is then divided only once. */
  private readonly byParts = new Map<
    PromptSegment["parts"],
    { segment: PromptSegment; account: Account; repeats: boolean }
  >();

  constructor(private readonly itemised: boolean) {}

  named(kind: SourceKind, name: string): Account {
    return this.at(KIND_INDEX.get(kind) ?? 0, name, "");
  }

  ofPiece(piece: Piece, kindIndex: number, name: string): Account {
    if (!this.itemised) return this.at(kindIndex, name, "");
    const account = this.byPiece.get(piece) ?? newAccount(kindIndex, name, piece.index);
    this.byPiece.set(piece, account);
    return account;
  }

  /** One account for each segment, which `close` divides among the segment's parts. */
  ofSegments(prompt: FixedPrompt): Account[] {
    let accounts = this.byPrompt.get(prompt);
    if (accounts) return accounts;
    accounts = prompt.segments.map((segment, at) => {
      // The base prompt comes in two segments of one request.
      const repeats = at > prompt.elastic && segment.parts[0]?.name === SOURCE_NAMES.basePrompt;
      const entry = this.byParts.get(segment.parts) ?? {
        segment,
        account: newAccount(KIND_INDEX.get(segment.kind) ?? 0, ""),
        repeats,
      };
      this.byParts.set(segment.parts, entry);
      return entry.account;
    });
    this.byPrompt.set(prompt, accounts);
    return accounts;
  }

  /** Call once, when all is charged. */
  close(): Leaf[] {
    for (const { segment, account: total, repeats } of this.byParts.values()) {
      for (const { name, detail, tokens } of segment.parts) {
        const share = segment.tokens > 0 ? tokens / segment.tokens : 1 / segment.parts.length;
        if (share === 0) continue;
        const account = this.at(total.kindIndex, name, this.itemised ? detail : "");
        account.tokens += total.tokens * share;
        account.usd += total.usd * share;
        if (!repeats) account.carried += total.carried;
        account.size = Math.max(account.size, total.size * share, account.tokens / Math.max(1, account.carried));
      }
    }
    const leaves: Leaf[] = [];
    for (const accounts of [...this.byName, this.byPiece]) {
      for (const account of accounts.values()) if (account.tokens > 0) leaves.push(account);
    }
    return leaves;
  }

  private at(kindIndex: number, name: string, detail: string): Account {
    const accounts = this.byName[kindIndex];
    const key = detail ? `${name}\n${detail}` : name;
    let account = accounts?.get(key);
    if (!account) {
      account = newAccount(kindIndex, name, -1, detail);
      accounts?.set(key, account);
    }
    return account;
  }
}

export const totalOnly = ({ kind, name, tokens, usd }: SourceTotal): SourceTotal => ({ kind, name, tokens, usd });
