"use client";
import { type ComponentProps, useRef } from "react";
import { Button } from "@/components/ui/button";

/** A button that asks for one JSON file. */
export function FileButton({ onFile, ...button }: ComponentProps<typeof Button> & { onFile(file: File): void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept=".json,.json5"
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) onFile(file);
          target.value = "";
        }}
      />
    </>
  );
}
