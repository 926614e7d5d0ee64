import { useState } from 'preact/hooks';
import { messageOf, type Values } from '../core/api.ts';
import { can, run } from '../core/session.ts';
import { saveFile } from '../ui/files.tsx';
import { showFailure, showWarnings } from '../ui/outcome.tsx';
import type { ActionFormProps } from './action-form.tsx';

interface RunButtonProps extends Pick<ActionFormProps, 'action' | 'via' | 'onDone'> {
  label: string;
  args?: Values;
  primary?: boolean;
}

/** Runs an action without asking, so it is for what is harmless or can be taken back. Hidden without the right. */
export function RunButton({ label, action, args = {}, via = run, primary, onDone }: RunButtonProps) {
  const [busy, setBusy] = useState(false);
  if (!can(action)) return null;
  const press = async () => {
    setBusy(true);
    try {
      const answer = await via(action, args);
      onDone?.(answer as never);
      showWarnings(action, answer);
    } catch (error) {
      showFailure(label, messageOf(error));
    }
    setBusy(false);
  };
  return (
    <button type="button" class={primary ? 'primary' : undefined} aria-busy={busy} onClick={() => busy || void press()}>
      {label}
    </button>
  );
}

export function DownloadButton({ label = 'Download', action, id }: { label?: string; action: string; id: number }) {
  return <RunButton label={label} action={action} args={{ id }} via={saveFile} />;
}
