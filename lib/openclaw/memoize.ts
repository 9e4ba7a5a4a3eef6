// Remembers a pure function's results by the identity of its arguments, for as long as those objects live.

interface Node<Result> {
  objects?: WeakMap<object, Node<Result>>;
  values?: Map<unknown, Node<Result>>;
  result?: { value: Result };
}

function child<Result>(node: Node<Result>, key: unknown): Node<Result> {
  const isObject = typeof key === "object" && key !== null;
  let next = isObject ? node.objects?.get(key) : node.values?.get(key);
  if (next) return next;
  next = {};
  if (isObject) node.objects = (node.objects ?? new WeakMap()).set(key, next);
  else node.values = (node.values ?? new Map()).set(key, next);
  return next;
}

/** The first argument must be an object, so that every entry can be collected. */
export function memoize<Args extends [object, ...unknown[]], Result>(
  compute: (...args: Args) => Result,
): (...args: Args) => Result {
  const root: Node<Result> = {};
  return (...args) => {
    let node = root;
    for (const key of args) node = child(node, key);
    node.result ??= { value: compute(...args) };
    return node.result.value;
  };
}
