// Addresses are fragments, as in #/integrations/3/keys, so the server has just one page to serve.
import { Store } from './store.ts';

const segments = () => location.hash.split('/').slice(1).filter(Boolean);

export const route = new Store(segments());
addEventListener('hashchange', () => route.set(segments()));

export const href = (...path: (string | number)[]) => `#/${path.join('/')}`;

export function go(...path: (string | number)[]): void {
  location.hash = href(...path);
}
