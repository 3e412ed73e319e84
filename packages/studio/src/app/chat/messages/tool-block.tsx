import { ChevronRight, CircleAlert, CornerDownRight, Wrench } from 'lucide-react';
import type { ReactElement } from 'react';
import { Clipped } from './clipped.tsx';
import type { ToolSpan } from './parts.ts';
import { useKeptState } from './use-kept-state.ts';

const PREVIEW_CHARS = 160;
const SHOWN_CHARS = 20_000;

interface ToolBlockProps {
  readonly id: string;
  readonly text: string;
  readonly tool: ToolSpan;
}

/** A tool call or result as one line that opens. Its content is never read as Markdown or as JSON, so it shows as it was logged. */
export function ToolBlock({ id, text, tool: { type, name, isError } }: ToolBlockProps): ReactElement {
  const [isOpen, setOpen] = useKeptState(`open ${id}`, false);
  const isCall = type === 'call';
  const content = isCall && text.startsWith(`${name}(`) ? text.slice(`${name}(`.length, -1) : text;
  const Icon = isCall ? Wrench : isError ? CircleAlert : CornerDownRight;
  const outcome = isError ? 'Error' : 'Result';
  return (
    <div className="tool-block" data-type={type} data-error={isError || undefined}>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon size={13} aria-hidden />
        <span className="tool-name truncate">{isCall ? name : name ? `${outcome} of ${name}` : outcome}</span>{' '}
        <code className="truncate">{content.slice(0, PREVIEW_CHARS).trim() || '(empty)'}</code>
        <ChevronRight size={13} aria-hidden />
      </button>
      {isOpen && (
        <Clipped id={id} text={content} chars={SHOWN_CHARS}>
          {(shown) => (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
            <pre tabIndex={0}>{shown || '(empty)'}</pre>
          )}
        </Clipped>
      )}
    </div>
  );
}
