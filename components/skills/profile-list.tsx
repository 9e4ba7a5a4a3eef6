"use client";
import { Plus, Undo2, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { profiles } from "@/components/profiles/api";
import { ApplyDialog } from "@/components/profiles/apply-dialog";
import { FileButton } from "@/components/profiles/file-button";
import { messages as profileMessages } from "@/components/profiles/messages";
import { DriftBadge } from "@/components/profiles/profile-indicator";
import { SaveProfileDialog } from "@/components/profiles/save-profile-dialog";
import { UndoDialog } from "@/components/profiles/undo-dialog";
import { useAction } from "@/components/shell/use-query";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { cx } from "@/components/ui/cx";
import { useI18n } from "@/components/ui/i18n";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { isSwitch } from "@/lib/profiles/changes";
import { type Board, type BoardProfile, usePrice } from "./api";
import { messages } from "./messages";
import { ProfileActions } from "./profile-actions";
import { MonthlySaving } from "./saving-bar";
import { changesFromToday, showProfile } from "./use-switches";

const NAMED_DRIFTED_KEYS = 5;

type Open = { switchTo: string } | { undo: number } | "new" | null;

export function ProfileList({ board, shown }: { board: Board; shown: BoardProfile | null }) {
  const { t } = useI18n();
  const [open, setOpen] = useState<Open>(null);
  const importFile = useAction(async (file: File) =>
    showProfile(await profiles.importFile({ home, name: file.name, text: await file.text() })),
  );
  const { home, status } = board;
  const { drift, lastChange } = status;
  const driftedKeys = drift.slice(0, NAMED_DRIFTED_KEYS).join(", ") + (drift.length > NAMED_DRIFTED_KEYS ? ", …" : "");
  const close = () => setOpen(null);
  const actions = (
    <>
      {lastChange && (
        <Button small variant="ghost" icon={Undo2} onClick={() => setOpen({ undo: lastChange.id })}>
          {t(messages.undoLast)}
        </Button>
      )}
      <FileButton small icon={Upload} onFile={importFile.run}>
        {t(messages.import)}
      </FileButton>
      <Button small icon={Plus} onClick={() => setOpen("new")}>
        {t(messages.newProfile)}
      </Button>
    </>
  );
  return (
    <Card title={t(messages.profiles)} description={t(messages.profilesHint)} actions={actions}>
      <div className="flex flex-col gap-3">
        <ErrorNotice error={importFile.error} />
        {drift.length > 0 && <Notice tone="warn">{t(messages.drifted(status.active, driftedKeys))}</Notice>}
        <ul className="grid grid-cols-[repeat(auto-fill,minmax(17rem,1fr))] gap-3">
          <Tile name={t(messages.today)} shown={shown === null} onShow={() => showProfile(null)}>
            <p className="text-muted text-xs">{t(messages.todayHint)}</p>
          </Tile>
          {board.profiles.map((profile) => (
            <ProfileTile
              key={profile.name}
              board={board}
              profile={profile}
              shown={profile === shown}
              onSwitch={() => setOpen({ switchTo: profile.name })}
            />
          ))}
        </ul>
        {shown && <ProfileActions key={shown.name} home={home} profile={shown} />}
      </div>
      {open === "new" && (
        <SaveProfileDialog scenario={{ changes: [] }} home={home} onSaved={showProfile} onClose={close} />
      )}
      {open && open !== "new" && "undo" in open && <UndoDialog home={home} entry={open.undo} onClose={close} />}
      {open && open !== "new" && "switchTo" in open && (
        <ApplyDialog
          title={t(profileMessages.switchTo(open.switchTo))}
          api={profiles}
          input={{ profile: open.switchTo }}
          home={home}
          onClose={close}
        />
      )}
    </Card>
  );
}

interface TileProps {
  name: string;
  badges?: ReactNode;
  shown: boolean;
  onShow(): void;
  children: ReactNode;
}

function Tile({ name, badges, shown, onShow, children }: TileProps) {
  return (
    <li
      className={cx(
        "relative flex min-w-0 flex-col gap-1 rounded-lg border p-3",
        shown ? "border-accent ring-1 ring-accent" : "hover:bg-subtle/60",
      )}
    >
      <div className="flex flex-wrap items-center gap-2">
        <button
          type="button"
          aria-pressed={shown}
          onClick={onShow}
          className="rounded text-left font-semibold wrap-anywhere after:absolute after:inset-0"
        >
          {name}
        </button>
        {badges}
      </div>
      {children}
    </li>
  );
}

function ProfileTile({
  board,
  profile,
  shown,
  onSwitch,
}: {
  board: Board;
  profile: BoardProfile;
  shown: boolean;
  onSwitch(): void;
}) {
  const { t, f } = useI18n();
  const { name, changes, saved, newSkills } = profile;
  const { status } = board;
  const active = name === status.active;
  const inForce = active && status.drift.length === 0 && !status.amended && !status.outdated;
  const { data: price } = usePrice(board, inForce ? [] : changesFromToday(board, profile));
  const off = changes.filter((change) => isSwitch(change) && !change.enabled).length;
  const facts = [
    changes.length === 0 && messages.ownSetup,
    off > 0 && messages.switchedOff(f.count(off)),
    changes.length > off && messages.otherChanges(changes.length - off),
  ];
  const badges = (
    <>
      {active && <Badge tone="good">{t(messages.active)}</Badge>}
      {active && <DriftBadge status={status} />}
      {!saved && changes.length > 0 && <Badge tone="accent">{t(messages.proposed)}</Badge>}
      {newSkills.length > 0 && <Badge tone="accent">{t(messages.newSkills(newSkills.length))}</Badge>}
    </>
  );
  return (
    <Tile name={name} badges={badges} shown={shown} onShow={() => showProfile(name)}>
      <p className="text-muted text-xs">{facts.flatMap((fact) => (fact ? t(fact) : [])).join(" · ")}</p>
      <div className="mt-auto flex min-h-8 items-end justify-between gap-2 font-medium">
        <span className="pb-1">{price && <MonthlySaving usd={price.monthly} />}</span>
        {!inForce && (
          <Button
            small
            className="relative"
            aria-label={active ? undefined : t(profileMessages.switchTo(name))}
            onClick={onSwitch}
          >
            {t(active ? messages.reapply : messages.switch)}
          </Button>
        )}
      </div>
    </Tile>
  );
}
