import { ChevronDown } from "lucide-react";
import { cx } from "./cx";

export interface Option<T extends string> {
  value: T;
  label: string;
  disabled?: boolean;
}

/** What every one-of-many control takes. `label` is for screen readers; `Field` adds a visible one. */
export interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  options: readonly Option<T>[];
  onChange(value: NoInfer<T>): void;
  disabled?: boolean;
  className?: string;
}

export function Select<T extends string>({ label, value, options, onChange, disabled, className }: ChoiceProps<T>) {
  return (
    <span className={cx("relative inline-flex min-w-0 max-w-full", className)}>
      <select
        aria-label={label}
        value={value}
        disabled={disabled}
        onChange={(event) => onChange(event.target.value as T)}
        className="control field-sizing-content w-full appearance-none truncate pr-7 hover:bg-subtle"
      >
        {options.map((option) => (
          <option key={option.value} value={option.value} disabled={option.disabled}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-muted" />
    </span>
  );
}
