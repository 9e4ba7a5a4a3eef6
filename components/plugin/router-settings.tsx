"use client";
import { X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field, Input } from "@/components/ui/field";
import { useI18n } from "@/components/ui/i18n";
import { Slider } from "@/components/ui/slider";
import { Switch } from "@/components/ui/switch";
import { Adder, Option } from "./controls";
import type { Draft } from "./draft";
import { messages } from "./messages";

const LOCAL_OLLAMA = { url: "http://127.0.0.1:11434/v1", model: "bge-m3", keyVariable: "" };

/** The key's field takes only a variable's name, so that a pasted key never reaches the URL. */
const VARIABLE_NAME = "[A-Z_][A-Z0-9_]*";

export function RouterSettings({ draft: { choices, setRouter }, skills }: { draft: Draft; skills: string[] }) {
  const { t, f } = useI18n();
  const { enabled, topK, minScore, alwaysOn, namesIndex, embeddings } = choices.router;
  const endpointField = (name: keyof typeof LOCAL_OLLAMA, pattern?: string) =>
    embeddings && (
      <Field label={t(messages[name])} hint={pattern && t(messages.keyVariableHint)}>
        <Input
          key={embeddings[name]}
          defaultValue={embeddings[name]}
          pattern={pattern}
          spellCheck={false}
          autoComplete="off"
          className="invalid:border-bad"
          onBlur={({ target }) =>
            target.validity.valid && setRouter({ embeddings: { ...embeddings, [name]: target.value.trim() } })
          }
        />
      </Field>
    );
  return (
    <Card
      title={t(messages.router)}
      description={t(messages.routerHint)}
      actions={<Switch label={t(messages.router)} checked={enabled} onChange={(on) => setRouter({ enabled: on })} />}
    >
      <div className="flex flex-col gap-4">
        <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
          <Slider
            label={t(messages.topK)}
            value={topK}
            min={1}
            max={Math.max(12, topK)}
            format={f.count}
            onChange={(value) => setRouter({ topK: value })}
          />
          <Slider
            label={t(messages.minScore)}
            value={minScore}
            min={0}
            max={0.8}
            step={0.05}
            format={(score) => score.toFixed(2)}
            onChange={(value) => setRouter({ minScore: value })}
          />
        </div>
        <div className="flex flex-wrap items-center gap-2">
          <span className="mr-auto font-medium">{t(messages.alwaysOn)}</span>
          {alwaysOn.map((name) => (
            <Button
              key={name}
              small
              icon={X}
              className="max-w-full"
              aria-label={t(messages.drop(name))}
              onClick={() => setRouter({ alwaysOn: alwaysOn.filter((other) => other !== name) })}
            >
              <span className="truncate">{name}</span>
            </Button>
          ))}
          <Adder
            label={t(messages.addSkill)}
            names={skills.filter((name) => !alwaysOn.includes(name))}
            onAdd={(name) => setRouter({ alwaysOn: [...alwaysOn, name] })}
          />
        </div>
        <Option
          label={t(messages.namesIndex)}
          hint={t(messages.namesIndexHint)}
          checked={namesIndex}
          onChange={(on) => setRouter({ namesIndex: on })}
        />
        <Option
          label={t(messages.embeddings)}
          hint={t(messages.embeddingsHint)}
          checked={embeddings !== null}
          onChange={(on) => setRouter({ embeddings: on ? LOCAL_OLLAMA : null })}
        >
          <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
            {endpointField("url")}
            {endpointField("model")}
          </div>
          {endpointField("keyVariable", VARIABLE_NAME)}
        </Option>
      </div>
    </Card>
  );
}
