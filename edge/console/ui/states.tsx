import type { ComponentChildren } from 'preact';
import { capitalised } from '../core/format.ts';
import { type Query, refresh } from '../core/query.ts';
import { href } from '../core/router.ts';
import { can } from '../core/session.ts';
import { Icon } from './icon.tsx';
import { Notice } from './layout.tsx';

export function Empty({ children }: { children: ComponentChildren }) {
  return (
    <div class="empty">
      <Icon name="inbox" />
      <p>{children}</p>
    </div>
  );
}

export const referenceIn = (message: string) => /\(reference (SEC-\d+)\)$/.exec(message)?.[1];

/** The server's message. If it is a refusal, it links to its row in the security log. */
export function Failure({ message, children }: { message: string; children?: ComponentChildren }) {
  const reference = can('get_security_event') && referenceIn(message);
  return (
    <Notice tone="bad">
      {/^\w+_/.test(message) ? message : capitalised(message)}{' '}
      {reference && <a href={href('security', reference)}>Show in the security log</a>} {children}
    </Notice>
  );
}

export function Loaded<T>({ query, children }: { query: Query<T>; children: (data: T) => ComponentChildren }) {
  if (query.data !== undefined) return <>{children(query.data)}</>;
  if (query.error === undefined) return <div class="loading" role="status" aria-label="Loading" />;
  return (
    <Failure message={query.error}>
      <button type="button" class="link" onClick={refresh}>
        Try again
      </button>
    </Failure>
  );
}
