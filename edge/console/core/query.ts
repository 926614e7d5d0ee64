import { useEffect, useState } from 'preact/hooks';
import { messageOf, post, type Values } from './api.ts';
import { Store, useStore } from './store.ts';

export const revision = new Store(0);

/** Has every query on the screen read again. */
export const refresh = () => revision.set(revision.value + 1);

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
    let wanted = true;
    load().then(
      (data) => wanted && setState({ key, data }),
      (error: unknown) => wanted && setState({ key, error: messageOf(error) }),
    );
    return () => (wanted = false);
  }, [key, useStore(revision)]);
  return state.key === key ? state : {};
}

export function useAction<T>(action: string, args: Values = {}): Query<T> {
  return useQuery(() => post<T>(action, args), [action, args]);
}
