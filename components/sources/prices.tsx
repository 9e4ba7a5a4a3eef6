"use client";
import { Pencil } from "lucide-react";
import { useState } from "react";
import { messages as shell } from "@/components/shell/messages";
import { useAction, useQuery } from "@/components/shell/use-query";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { type Column, DataTable } from "@/components/ui/data-table";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { useI18n } from "@/components/ui/i18n";
import { Notice } from "@/components/ui/notice";
import { Loaded, Skeleton } from "@/components/ui/states";
import type { PriceOrigin } from "@/lib/ledger/money";
import type { ModelPrice } from "@/lib/server/model-prices";
import { api } from "./api";
import { messages, PRICE_ORIGINS } from "./messages";

const RATES = ["input", "output", "cacheRead", "cacheWrite"] as const;

const TONES: Record<PriceOrigin, Tone> = {
  recorded: "good",
  user: "accent",
  config: "neutral",
  catalogue: "neutral",
  unpriced: "warn",
};

const perMillion = (rate: number) =>
  `$${rate.toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 4 })}`;

export function Prices() {
  const { t, f } = useI18n();
  const prices = useQuery(api.prices, null);
  const [edited, setEdited] = useState<ModelPrice | null>(null);
  if (prices.data?.length === 0) return null;

  function describe({ model, origin, origins, listedAs, tiers, configIgnored }: ModelPrice) {
    const mix = Object.entries(origins).map(
      ([name, count]) => `${t(PRICE_ORIGINS[name as PriceOrigin])} ${f.count(count)}`,
    );
    const notes = [
      origin === "catalogue" && listedAs && t(messages.listedAs(listedAs)),
      ...tiers.slice(1).map(({ from, input, output }) => t(messages.tier(f.tokens(from), input, output))),
      (mix.length > 1 || !origins[origin]) && t(messages.pricedBy(mix.join(", "))),
      configIgnored && t(messages.configIgnored),
    ];
    return (
      <div className="whitespace-normal wrap-anywhere">
        <div className="font-medium">{model}</div>
        <div className="text-muted text-xs">{notes.filter(Boolean).join(" · ")}</div>
      </div>
    );
  }

  const columns: Column<ModelPrice>[] = [
    { key: "model", header: t(shell.model), sortBy: ({ model }) => model, cell: describe },
    {
      key: "origin",
      header: t(messages.origin),
      width: 108,
      sortBy: ({ origin }) => origin,
      cell: ({ origin }) => <Badge tone={TONES[origin]}>{t(PRICE_ORIGINS[origin])}</Badge>,
    },
    ...RATES.map(
      (rate): Column<ModelPrice> => ({
        key: rate,
        header: t(messages[rate]),
        numeric: true,
        width: 96,
        hideBelow: "md",
        sortBy: ({ tiers }) => tiers[0]?.[rate] ?? -1,
        cell: ({ tiers }) => (tiers[0] ? perMillion(tiers[0][rate]) : "–"),
      }),
    ),
    {
      key: "edit",
      header: t(messages.edit),
      numeric: true,
      width: 64,
      cell: (price) => (
        <Button
          small
          variant="ghost"
          icon={Pencil}
          aria-label={t(messages.priceOf(price.model))}
          onClick={() => setEdited(price)}
        />
      ),
    },
  ];
  return (
    <div id="prices">
      <Card flush title={t(messages.prices)} description={t(messages.priceOrder)}>
        <Loaded query={prices} fallback={<Skeleton className="mx-5 mb-5 h-24" />}>
          {(rows) => (
            <DataTable
              sortParam="priceSort"
              label={t(messages.prices)}
              columns={columns}
              rows={rows}
              rowKey={({ model }) => model}
            />
          )}
        </Loaded>
      </Card>
      {edited && <PriceDialog price={edited} onClose={() => setEdited(null)} />}
    </div>
  );
}

function PriceDialog({ price: { model, origin, origins, tiers }, onClose }: { price: ModelPrice; onClose(): void }) {
  const { t } = useI18n();
  const save = useAction(api.setPrice);
  async function submit(form: FormData | null) {
    const typed = form && (Object.fromEntries(form) as Record<(typeof RATES)[number], string>);
    if (await save.run({ model, typed })) onClose();
  }
  return (
    <FormDialog
      title={t(messages.priceOf(model))}
      submitLabel={t(shell.save)}
      action={save}
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="text-muted">{t(messages.priceHint)}</p>
      <div className="grid grid-cols-2 gap-3">
        {RATES.map((rate) => (
          <Field key={rate} label={t(messages[rate])}>
            <Input name={rate} inputMode="decimal" defaultValue={tiers[0]?.[rate]} />
          </Field>
        ))}
      </div>
      {origins.recorded && <Notice>{t(messages.recordedStays(origins.recorded))}</Notice>}
      {origin === "user" && (
        <Button className="self-start" disabled={save.pending} onClick={() => submit(null)}>
          {t(messages.removePrice)}
        </Button>
      )}
    </FormDialog>
  );
}
