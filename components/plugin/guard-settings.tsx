"use client";
import { X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { useI18n } from "@/components/ui/i18n";
import { Slider } from "@/components/ui/slider";
import { Adder, Option } from "./controls";
import type { Draft } from "./draft";
import { messages } from "./messages";

const FIRST_CAP = 4000;
const FIRST_FAILURE_LIMIT = 3;

export function GuardSettings({ draft: { choices, setGuard }, tools }: { draft: Draft; tools: string[] }) {
  const { t, f } = useI18n();
  const { resultCaps, maxFailedRepeats } = choices.guard;
  const caps = Object.entries(resultCaps);
  const setCap = (tool: string, tokens: number) => setGuard({ resultCaps: { ...resultCaps, [tool]: tokens } });
  const labelOf = (tool: string) =>
    tool === "*" ? t(caps.length > 1 ? messages.otherTools : messages.everyTool) : tool;
  return (
    <Card title={t(messages.guard)} description={t(messages.guardHint)}>
      <div className="flex flex-col gap-4">
        <Option
          label={t(messages.caps)}
          hint={t(messages.capsHint)}
          checked={caps.length > 0}
          onChange={(on) => setGuard({ resultCaps: on ? { "*": FIRST_CAP } : {} })}
        >
          {caps.map(([tool, tokens]) => (
            <div key={tool} className="grid grid-cols-[minmax(0,1fr)_auto] items-end gap-3 wrap-anywhere">
              <Slider
                label={labelOf(tool)}
                value={tokens}
                min={500}
                max={Math.max(16_000, tokens)}
                step={500}
                format={(value) => t(messages.tokens(f.count(value)))}
                onChange={(value) => setCap(tool, value)}
              />
              <Button
                variant="ghost"
                small
                icon={X}
                aria-label={t(messages.drop(labelOf(tool)))}
                onClick={() => setGuard({ resultCaps: Object.fromEntries(caps.filter(([other]) => other !== tool)) })}
              />
            </div>
          ))}
          <Adder
            label={t(messages.addTool)}
            names={tools.filter((tool) => !Object.hasOwn(resultCaps, tool))}
            onAdd={(tool) => setCap(tool, resultCaps["*"] ?? FIRST_CAP)}
          />
        </Option>
        <Option
          label={t(messages.retries)}
          hint={t(messages.retriesHint)}
          checked={maxFailedRepeats !== null}
          onChange={(on) => setGuard({ maxFailedRepeats: on ? FIRST_FAILURE_LIMIT : null })}
        >
          <Slider
            label={t(messages.failures)}
            value={maxFailedRepeats ?? FIRST_FAILURE_LIMIT}
            min={1}
            max={Math.max(10, maxFailedRepeats ?? 0)}
            format={f.count}
            onChange={(value) => setGuard({ maxFailedRepeats: value })}
          />
        </Option>
      </div>
    </Card>
  );
}
