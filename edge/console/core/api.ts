// The console's only way to the server: POST /admin/api/<action>.
import { Store } from './store.ts';

export type Values = Record<string, unknown>;

/** The id of the organisation that project work is about. */
export const organization = new Store<number | undefined>(undefined);

/** Counts the answers which said that the session is over. */
export const sessionEnds = new Store(0);

export interface RequestOptions {
  query?: Record<string, string>;
  bearer?: string;
  /** Gets the share of the body that has been sent, from 0 to 1. */
  onProgress?: (share: number) => void;
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Sends arguments as JSON, or a file as it is. It uses XMLHttpRequest, as `fetch` cannot tell an upload's progress. */
export function post<T>(action: string, body: Values | Blob = {}, options: RequestOptions = {}): Promise<T> {
  const request = new XMLHttpRequest();
  const query = options.query ? `?${new URLSearchParams(options.query).toString()}` : '';
  request.open('POST', `/admin/api/${action}${query}`);
  request.responseType = 'json';
  request.setRequestHeader('content-type', body instanceof Blob ? 'application/octet-stream' : 'application/json');
  if (options.bearer) request.setRequestHeader('authorization', `Bearer ${options.bearer}`);
  if (organization.value) request.setRequestHeader('x-organization', String(organization.value));
  request.upload.onprogress = ({ loaded, total }) => options.onProgress?.(loaded / total);

  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      const { status } = request;
      const answer = request.response as { error?: { message?: string } } | null;
      if (status === 401) sessionEnds.set(sessionEnds.value + 1);
      if (status === 200) resolve(answer as T);
      else if (status === 0) reject(new Error('The server did not answer. Check your connection, then try again.'));
      else reject(new Error(answer?.error?.message ?? `The server answered with status ${status}.`));
    };
    request.send(body instanceof Blob ? body : JSON.stringify(body));
  });
}

export interface Page<Row> {
  items: Row[];
  nextCursor?: string;
}

/** Banking lists are bare arrays. */
export async function readPage<Row>(action: string, args: Values = {}): Promise<Page<Row>> {
  const answer = await post<Page<Row> | Row[]>(action, args);
  return Array.isArray(answer) ? { items: answer } : answer;
}

export async function readAll<Row>(action: string, args: Values = {}): Promise<Row[]> {
  let page = await readPage<Row>(action, args);
  const rows = page.items;
  while (page.nextCursor) {
    page = await readPage<Row>(action, { ...args, limit: 200, cursor: page.nextCursor });
    rows.push(...page.items);
  }
  return rows;
}
