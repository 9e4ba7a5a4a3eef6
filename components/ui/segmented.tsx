import { useId } from "react";
import { cx } from "./cx";
import type { ChoiceProps } from "./select";

/** A few choices side by side. They are real radio buttons, so arrow keys work. */
export function Segmented<T extends string>({ label, value, options, onChange, disabled, className }: ChoiceProps<T>) {
  const name = useId();
  return (
    <div
      role="radiogroup"
      aria-label={label}
      className={cx("inline-flex w-fit max-w-full flex-wrap rounded-lg bg-subtle p-0.5", className)}
    >
      {options.map((option) => (
        <label
          key={option.value}
          className="relative flex h-7 items-center whitespace-nowrap rounded-md px-2.5 font-medium text-muted text-xs outline-accent hover:text-ink has-checked:bg-surface has-checked:text-ink has-disabled:opacity-50 has-checked:shadow-card has-focus-visible:outline-2 has-checked:ring-1 has-checked:ring-line-strong/60"
        >
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            disabled={disabled || option.disabled}
            onChange={() => onChange(option.value)}
            className="absolute inset-0 size-full cursor-pointer opacity-0 disabled:cursor-default"
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
