import { LoaderCircle, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps } from "react";
import { cx } from "./cx";

const VARIANTS = {
  primary: "bg-ink text-surface shadow-card hover:bg-ink/85",
  secondary: "border border-line-strong/70 bg-surface shadow-card hover:bg-subtle",
  ghost: "text-muted hover:bg-subtle hover:text-ink",
  danger: "border border-bad/40 bg-surface text-bad shadow-card hover:bg-bad-soft",
};

interface Look {
  variant?: keyof typeof VARIANTS;
  small?: boolean;
  icon?: LucideIcon;
}

const classesOf = (variant: Look["variant"] = "secondary", small = false) =>
  cx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium disabled:pointer-events-none disabled:opacity-50",
    small ? "h-7 min-w-7 px-2 text-xs" : "h-8 min-w-8 px-3 text-sm",
    VARIANTS[variant],
  );

/** A button with only an icon needs an `aria-label`. */
export function Button(props: Look & { busy?: boolean } & ComponentProps<"button">) {
  const { variant, small, icon, busy, className, children, disabled, ...rest } = props;
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button type="button" className={cx(classesOf(variant, small), className)} disabled={disabled || busy} {...rest}>
      {Icon && <Icon aria-hidden className={cx("size-3.5 shrink-0", busy && "animate-spin")} />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  small,
  icon: Icon,
  className,
  children,
  ...rest
}: Look & ComponentProps<typeof Link>) {
  return (
    <Link prefetch={false} className={cx(classesOf(variant, small), className)} {...rest}>
      {Icon && <Icon aria-hidden className="size-3.5 shrink-0" />}
      {children}
    </Link>
  );
}
