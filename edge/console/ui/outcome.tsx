// Dialogs that tell how an action ended, where a toast would be gone too soon.
import type { ComponentChildren } from 'preact';
import { capitalised } from '../core/format.ts';
import { actionNamed } from '../core/session.ts';
import { openDialog } from './dialog.tsx';
import { Notice } from './layout.tsx';
import { Failure } from './states.tsx';

export function showOutcome(title: string, content: ComponentChildren): void {
  openDialog(title, (close) => (
    <>
      {content}
      <div class="buttons">
        <button type="button" class="primary" onClick={close}>
          Done
        </button>
      </div>
    </>
  ));
}

export const showFailure = (title: string, message: string) => showOutcome(title, <Failure message={message} />);

export function Warnings({ warnings = [] }: { warnings?: string[] }) {
  return warnings.map((warning) => (
    <Notice key={warning} tone="warn">
      {capitalised(warning)}
    </Notice>
  ));
}

/** The `warnings` in a write's answer tell of what was done but looks wrong. */
export function showWarnings(action: string, answer: unknown): void {
  const { warnings } = (answer ?? {}) as { warnings?: string[] };
  if (warnings?.length && actionNamed(action)?.effect !== 'read') {
    showOutcome('Done, but please note', <Warnings warnings={warnings} />);
  }
}
