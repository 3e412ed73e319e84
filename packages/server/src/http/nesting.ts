function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

/**
 * The keys and indexes that lead to the first value nested deeper than `max`. It reads the text, because parsing
 * megabytes of brackets first would take gigabytes.
 */
export function tooDeepAt(text: string, max: number): (string | number)[] | undefined {
  const steps: (string | number)[] = [];
  let from = 0;
  let to = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    const last = steps.length - 1;
    if (char === '"') {
      from = at + 1;
      to = endOfString(text, at);
      at = to;
    } else if (char === '{' || char === '[') {
      if (steps.length === max) return steps;
      steps.push(char === '[' ? 0 : '');
    } else if (char === '}' || char === ']') steps.pop();
    else if (char === ':' && last >= 0) steps[last] = text.slice(from, to);
    else if (char === ',' && typeof steps[last] === 'number') steps[last]++;
  }
  return undefined;
}
