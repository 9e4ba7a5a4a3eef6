/** OpenClaw can load the bundle several times in one process, and call another copy for each step of a turn. */
export function sharedAmongCopies<State>(name: string, create: () => State): State {
  const key = Symbol.for(`clawback.${name}`);
  if (!Reflect.has(globalThis, key)) Reflect.set(globalThis, key, create());
  return Reflect.get(globalThis, key);
}
