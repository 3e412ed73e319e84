import { HttpError } from './errors.ts';
import { pathOf } from './validate.ts';

const MOST_VALUES = 2_000_000;
const SHOWN_STEPS = 8;

type Steps = (string | number)[];

function excess(limit: 'nesting' | 'values', max: number, steps: Steps): HttpError {
  const path = pathOf(steps.slice(0, SHOWN_STEPS)) || 'body';
  const problem = limit === 'nesting' ? `is nested deeper than ${max} levels` : `has over ${max} values`;
  return new HttpError('limit_exceeded', `The body ${problem}, at ${path}.`, {
    fix: 'Send that part as a string.',
    facts: { path, limit, max },
  });
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

/** Throws `limit_exceeded`. It comes before parsing, which would turn megabytes of brackets into gigabytes. */
export function checkShape(text: string, nesting: number): void {
  const steps: Steps = [];
  let values = 0;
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
      if (steps.length === nesting) throw excess('nesting', nesting, steps);
      steps.push(char === '[' ? 0 : '');
      values++;
    } else if (char === '}' || char === ']') steps.pop();
    else if (char === ':' && last >= 0) steps[last] = text.slice(from, to);
    else if (char === ',') {
      if (typeof steps[last] === 'number') steps[last]++;
      values++;
    }
    if (values > MOST_VALUES) throw excess('values', MOST_VALUES, steps);
  }
}
