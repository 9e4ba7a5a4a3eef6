import { readExactly } from "./files";

/** Null means that the file does not exist. */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
}

/** A home's files as they would be after some changes. Copies share one reading of the disk. */
export class Draft {
  constructor(
    private readonly load: (path: string) => string | null = readExactly,
    private readonly loaded = new Map<string, string | null>(),
    private readonly written = new Map<string, string | null>(),
  ) {}

  private original(path: string): string | null {
    if (!this.loaded.has(path)) this.loaded.set(path, this.load(path));
    return this.loaded.get(path) ?? null;
  }

  read(path: string): string | null {
    return this.written.has(path) ? (this.written.get(path) ?? null) : this.original(path);
  }

  write(path: string, text: string | null): void {
    this.written.set(path, text);
  }

  copy(): Draft {
    return new Draft(this.load, this.loaded, new Map(this.written));
  }

  /** How this differs from `earlier`, by default from the disk. */
  changes(earlier = new Draft(this.load, this.loaded)): FileChange[] {
    return [...new Set([...this.written.keys(), ...earlier.written.keys()])]
      .map((path) => ({ path, before: earlier.read(path), after: this.read(path) }))
      .filter(({ before, after }) => before !== after);
  }

  /** Whether the disk still holds everything that was read from it. */
  isFresh(): boolean {
    return [...this.loaded].every(([path, text]) => this.load(path) === text);
  }
}
