"use client";
import type { ReactNode } from "react";
import { Select } from "@/components/ui/select";
import { Switch } from "@/components/ui/switch";

interface OptionProps {
  label: string;
  hint: string;
  checked: boolean;
  onChange(checked: boolean): void;
  /** Shown while it is on. */
  children?: ReactNode;
}

export function Option({ label, hint, checked, onChange, children }: OptionProps) {
  return (
    <div className="flex flex-col gap-4 border-t pt-4">
      <div className="flex items-start justify-between gap-4">
        <div className="min-w-0">
          <p className="font-medium">{label}</p>
          <p className="mt-0.5 text-muted text-xs">{hint}</p>
        </div>
        <Switch label={label} checked={checked} onChange={onChange} />
      </div>
      {checked && children}
    </div>
  );
}

export function Adder({ label, names, onAdd }: { label: string; names: string[]; onAdd(name: string): void }) {
  if (names.length === 0) return null;
  const options = [{ value: "", label }, ...names.map((name) => ({ value: name, label: name }))];
  return <Select label={label} value="" options={options} onChange={onAdd} className="w-fit" />;
}
