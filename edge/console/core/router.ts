// Addresses are fragments, as in #/integrations/3/keys, so the server has just one page to serve.
import { Store } from './store.ts';

const segments = () => location.hash.split('/').slice(1).filter(Boolean);

export const route = new Store(segments());
const follow = () => {
  if (segments().join('/') !== route.value.join('/')) route.set(segments());
};
addEventListener('hashchange', follow);

export const href = (...path: (string | number)[]) => `#/${path.join('/')}`;

/** At once, so that a dialog which is opened next belongs to the new page. */
export function go(...path: (string | number)[]): void {
  location.hash = href(...path);
  follow();
}
