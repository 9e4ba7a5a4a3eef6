// The calls behind the review-and-apply dialog, for any area that can turn its input into a proposal.
import { applyProposal, reviewProposal } from "../../profiles/apply";
import { mergePatchFile, patchedConfigFile } from "../../profiles/download";
import type { Proposal } from "../../profiles/proposal";
import { type Target, targetOf } from "../../profiles/target";
import { listHomes } from "../../store/homes";
import { sync } from "../../store/sync";
import type { Context } from "../context";

/** The home that a page means: the one in its filter, else this machine's, else the one that was added last. */
export async function homeFor(home: number | undefined, context: Context): Promise<number | undefined> {
  return home ?? context.home ?? (await listHomes(context.store)).at(-1)?.id;
}

export const targetFor = async (home: number | undefined, context: Context): Promise<Target> =>
  targetOf(context.store, await homeFor(home, context));

/** Brings the store up to date afterwards, so that the page's next question gets the new answer. */
export async function writingTo<T>(home: number | undefined, context: Context, write: (target: Target) => Promise<T>) {
  const target = await targetFor(home, context);
  const result = await write(target);
  await sync(context.store, { homes: [target.id] });
  return result;
}

export interface ChangeRequest<Input> {
  home?: number;
  input: Input;
}

export function changeCalls<Input>(
  propose: (input: Input, target: Target, context: Context) => Proposal | Promise<Proposal>,
) {
  async function prepare({ home, input }: ChangeRequest<Input>, context: Context): Promise<[Target, Proposal]> {
    const target = await targetFor(home, context);
    return [target, await propose(input, target, context)];
  }
  return {
    review: async (request: ChangeRequest<Input>, context: Context) =>
      reviewProposal(...(await prepare(request, context))),
    apply: ({ home, input, id }: ChangeRequest<Input> & { id: string }, context: Context) =>
      writingTo(home, context, async (target) => applyProposal(target, await propose(input, target, context), id)),
    /** The merge patch, or with `config`, that text with the change made in it. */
    async download(request: ChangeRequest<Input> & { config?: string }, context: Context) {
      const [target, proposal] = await prepare(request, context);
      return request.config === undefined
        ? mergePatchFile(target, proposal)
        : patchedConfigFile(target, proposal, request.config);
    },
  };
}
