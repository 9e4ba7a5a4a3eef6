import { useState } from "react";

interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  step?: number;
  /** The value in words, shown beside the label. */
  format(value: number): string;
  onChange(value: number): void;
  disabled?: boolean;
}

export function Slider({ label, value, min, max, step = 1, format, onChange, disabled }: SliderProps) {
  // The thumb follows the hand at once, though `value` may come back later through the URL.
  const [moved, setMoved] = useState<{ from: number; to: number } | null>(null);
  if (moved && moved.from !== value) setMoved(null);
  const shown = moved?.to ?? value;
  return (
    <label className="flex min-w-0 flex-col gap-1.5">
      <span className="flex items-baseline justify-between gap-3">
        <span className="font-medium">{label}</span>
        <span aria-hidden className="text-muted tabular-nums">
          {format(shown)}
        </span>
      </span>
      <input
        type="range"
        aria-valuetext={format(shown)}
        {...{ min, max, step, disabled }}
        value={shown}
        onChange={({ target }) => {
          setMoved({ from: value, to: target.valueAsNumber });
          onChange(target.valueAsNumber);
        }}
        className="h-5 w-full cursor-pointer accent-accent disabled:cursor-default"
      />
    </label>
  );
}
