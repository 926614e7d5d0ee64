// The console's only way to the server: POST /admin/api/<action>.
import { Store } from './store.ts';

export type Values = Record<string, unknown>;

/** The id of the organisation that project work is about. */
export const organization = new Store<number | undefined>(undefined);

/** Counts the answers which said that the session is over. */
export const sessionEnds = new Store(0);

export interface RequestOptions {
  /** The arguments of an action whose body is a file. */
  query?: Values;
  bearer?: string;
  /** Gets the share of the body that has been sent, from 0 to 1. */
  onProgress?: (share: number) => void;
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

function queryOf(args: Values = {}): string {
  const given = Object.entries(args).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query && `?${query}`;
}

function failureOf({ status, response }: XMLHttpRequest): Error {
  if (status === 0) return new Error('The server did not answer. Check your connection, then try again.');
  try {
    return new Error((parsed(response) as { error: { message: string } }).error.message);
  } catch {
    return new Error(`The server answered with status ${status}.`);
  }
}

const parsed = (bytes: unknown): unknown => JSON.parse(new TextDecoder().decode(bytes as ArrayBuffer));

/** It uses XMLHttpRequest, as `fetch` cannot tell an upload's progress. */
async function send(action: string, body: Values | Blob, options: RequestOptions = {}): Promise<XMLHttpRequest> {
  const request = new XMLHttpRequest();
  request.open('POST', `/admin/api/${action}${queryOf(options.query)}`);
  request.responseType = 'arraybuffer';
  request.setRequestHeader('content-type', body instanceof Blob ? 'application/octet-stream' : 'application/json');
  if (options.bearer) request.setRequestHeader('authorization', `Bearer ${options.bearer}`);
  if (organization.value) request.setRequestHeader('x-organization', String(organization.value));
  request.upload.onprogress = ({ loaded, total }) => options.onProgress?.(total ? loaded / total : 1);
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(body instanceof Blob ? body : JSON.stringify(body));
  });
  if (request.status === 401) sessionEnds.set(sessionEnds.value + 1);
  if (request.status !== 200) throw failureOf(request);
  return request;
}

/** Sends arguments as JSON, or a file as it is. */
export async function post<T>(action: string, body: Values | Blob = {}, options?: RequestOptions): Promise<T> {
  return parsed((await send(action, body, options)).response) as T;
}

/** For an action that answers with a file. Its media type is dropped, so that nothing here can run it. */
export async function readFile(action: string, args: Values): Promise<File> {
  const request = await send(action, args);
  const [, name = action] = /filename\*=UTF-8''(.+)/.exec(request.getResponseHeader('content-disposition') ?? '') ?? [];
  return new File([request.response as ArrayBuffer], decodeURIComponent(name));
}

export interface Page<Row> {
  items: Row[];
  nextCursor?: string;
}

/** Banking lists are bare arrays, booking lists are in snake case, and project lists end with a null cursor. */
export async function readPage<Row>(action: string, args: Values = {}): Promise<Page<Row>> {
  const answer = await post<Row[] | (Page<Row> & { next_cursor?: string })>(action, args);
  if (Array.isArray(answer)) return { items: answer };
  return { items: answer.items, nextCursor: answer.nextCursor ?? answer.next_cursor };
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
