import { cx } from "./cx";

interface SwitchProps {
  /** For screen readers; put the visible label beside it. */
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
  disabled?: boolean;
}

export function Switch({ label, checked, onChange, disabled }: SwitchProps) {
  return (
    <button
      type="button"
      role="switch"
      aria-label={label}
      aria-checked={checked}
      disabled={disabled}
      onClick={() => onChange(!checked)}
      className={cx(
        "inline-flex h-5 w-9 shrink-0 items-center rounded-full p-0.5 align-middle transition-colors disabled:opacity-40",
        checked ? "bg-accent" : "bg-muted/50",
      )}
    >
      <span
        className={cx("size-4 rounded-full bg-surface shadow-sm transition-transform", checked && "translate-x-4")}
      />
    </button>
  );
}
