import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Icon } from './icon.tsx';
import { Notice } from './layout.tsx';
import { showOutcome } from './outcome.tsx';

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [outcome, setOutcome] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(''), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied');
    } catch {
      setOutcome('Select it and copy by hand');
    }
  };
  return (
    <button type="button" class="quiet" aria-label={outcome || `Copy ${label}`} onClick={() => void copy()}>
      <Icon name={outcome === 'Copied' ? 'check' : 'copy'} />
      <span aria-live="polite">{outcome || 'Copy'}</span>
    </button>
  );
}

/** A command, address or file to take elsewhere. */
export function Copyable({ label, text }: { label: string; text: string }) {
  return (
    <figure class="copyable" aria-label={label}>
      <figcaption>
        {label} <CopyButton text={text} label={label} />
      </figcaption>
      <pre tabIndex={0}>{text}</pre>
    </figure>
  );
}

/** For what the server hands out only once. Empty values are left out. */
export function showOnce(title: string, values: Record<string, string | undefined>, note: ComponentChildren): void {
  showOutcome(
    title,
    <>
      <Notice tone="warn">{note}</Notice>
      {Object.entries(values).map(([label, text]) => text && <Copyable key={label} label={label} text={text} />)}
    </>,
  );
}

export function showKey({ key, url }: { key: string; url: string }): void {
  showOnce('Your new key', { Key: key, 'MCP URL': url }, 'Copy the key now. It is not shown again.');
}
