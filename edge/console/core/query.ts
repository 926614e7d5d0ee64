import { useEffect, useState } from 'preact/hooks';
import { messageOf, post, type Values } from './api.ts';
import { Store } from './store.ts';

export const revision = new Store(0);

const reading = new Set<Promise<unknown>>();

/** Has every query on the screen read again. */
export const refresh = () => revision.set(revision.value + 1);

/** Ends when the screen shows what the server has now. */
export async function catchUp(): Promise<void> {
  refresh();
  await Promise.all(reading);
}

/** Neither member is set while it first loads. */
export interface Query<T> {
  data?: T;
  error?: string;
}

/** `inputs` is all that `load` depends on, as JSON. A refresh keeps showing the old answer until the new one is there. */
export function useQuery<T>(load: () => Promise<T>, inputs: unknown): Query<T> {
  const key = JSON.stringify(inputs);
  const [state, setState] = useState<Query<T> & { key?: string }>({});
  useEffect(() => {
    let latest: Promise<void> | undefined;
    const read = () => {
      const outcome = load().then(
        (data) => ({ data }),
        (error: unknown) => ({ error: messageOf(error) }),
      );
      const shown = outcome.then((query) => {
        reading.delete(shown);
        if (latest === shown) setState({ key, ...query });
      });
      reading.add(shown);
      latest = shown;
    };
    read();
    const unsubscribe = revision.subscribe(read);
    return () => {
      unsubscribe();
      latest = undefined;
    };
  }, [key]);
  return state.key === key ? state : {};
}

export function useAction<T>(action: string, args: Values = {}): Query<T> {
  return useQuery(() => post<T>(action, args), [action, args]);
}
