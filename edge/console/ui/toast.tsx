import { Store, useStore } from '../core/store.ts';
import { Icon } from './icon.tsx';

const SHOWN_MS = 4000;
const latest = new Store('');
let timer: number | undefined;

/** Confirms that something worked. Failures stay on the screen instead, beside what failed. */
export function toast(text: string): void {
  latest.set(text);
  clearTimeout(timer);
  timer = setTimeout(() => latest.set(''), SHOWN_MS);
}

export function Toasts() {
  const text = useStore(latest);
  return (
    <div class="toasts" role="status">
      {text && (
        <p>
          <Icon name="check" /> {text}
        </p>
      )}
    </div>
  );
}
