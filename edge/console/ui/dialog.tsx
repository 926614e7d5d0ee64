import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { route } from '../core/router.ts';
import { session } from '../core/session.ts';
import { Store, useStore } from '../core/store.ts';
import { Icon } from './icon.tsx';

interface Opened {
  id: number;
  title: string;
  wide: boolean;
  content: (close: () => void) => ComponentChildren;
}

const dialogs = new Store<Opened[]>([]);
let lastId = 0;
route.subscribe(() => dialogs.set([]));
// Whoever signs in next must not find a key that was being shown.
let userId: number | undefined;
session.subscribe(() => {
  if (typeof session.value !== 'object' || session.value.user?.userId === userId) return;
  userId = session.value.user?.userId;
  dialogs.set([]);
});

export function openDialog(title: string, content: Opened['content'], { wide = false } = {}): void {
  dialogs.set([...dialogs.value, { id: ++lastId, title, wide, content }]);
}

// The browser's own dialog traps the focus, closes on Escape and hands the focus back.
function Dialog({ id, title, wide, content }: Opened) {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const close = () => element.current?.close();
  useLayoutEffect(() => {
    element.current?.showModal();
    element.current?.querySelector<HTMLElement>('input, select, textarea')?.focus();
  }, []);
  return (
    <dialog
      ref={element}
      class={wide ? 'wide' : undefined}
      aria-labelledby={titleId}
      onClose={() => dialogs.set(dialogs.value.filter((dialog) => dialog.id !== id))}
    >
      <div class="heading">
        <h2 id={titleId}>{title}</h2>
        <button type="button" class="quiet" aria-label="Close" onClick={close}>
          <Icon name="close" />
        </button>
      </div>
      <div class="stack">{content(close)}</div>
    </dialog>
  );
}

export function Dialogs() {
  return useStore(dialogs).map((dialog) => <Dialog key={dialog.id} {...dialog} />);
}
