// A plan makes several attempts, and each reads much the same messages.

let memos: Map<unknown, Map<unknown, unknown>> | undefined;

/** Runs a synchronous plan. What it remembers is dropped at its end, so no text stays in memory. */
export function duringPlan<Result>(plan: () => Result): Result {
  const outer = memos;
  memos ??= new Map();
  try {
    return plan();
  } finally {
    memos = outer;
  }
}

/** A pure function that, during a plan, runs once for each argument. Its results are shared. */
export function oncePerPlan<Key, Result>(read: (key: Key) => Result): (key: Key) => Result {
  return (key: Key): Result => {
    if (!memos) return read(key);
    let results = memos.get(read) as Map<Key, Result> | undefined;
    if (!results) {
      results = new Map();
      memos.set(read, results);
    }
    const result = results.get(key) ?? read(key);
    results.set(key, result);
    return result;
  };
}
