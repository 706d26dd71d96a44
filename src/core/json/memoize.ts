/**
 * The pages are bundled with their own copy of this code, and are given the same objects. Copies
 * that use one name use one table.
 */
function resultsNamed<K extends object, V>(name: string | undefined): WeakMap<K, V> {
  if (name === undefined) return new WeakMap();
  const shared = globalThis as Record<symbol, WeakMap<K, V> | undefined>;
  return (shared[Symbol.for(`mcp-directory:${name}`)] ??= new WeakMap());
}

/**
 * Computes once for each object. It takes one argument, so that none can be missing from the key.
 * A `name` is for plain data that both a command and the pages ask for.
 */
export function memoize<K extends object, V extends object>(
  compute: (key: K) => V,
  name?: string,
): (key: K) => V {
  const results = resultsNamed<K, V>(name);
  return (key) => {
    let result = results.get(key);
    if (!result) results.set(key, (result = compute(key)));
    return result;
  };
}

/** As `memoize`, with further arguments: it computes again when one is not the same as last time. */
export function memoizeLast<K extends object, A extends unknown[], V>(
  compute: (key: K, ...args: A) => V,
  name?: string,
): (key: K, ...args: A) => V {
  const results = resultsNamed<K, { args: A; value: V }>(name);
  return (key, ...args) => {
    const last = results.get(key);
    if (last?.args.length === args.length && last.args.every((arg, index) => arg === args[index]))
      return last.value;
    const value = compute(key, ...args);
    results.set(key, { args, value });
    return value;
  };
}
