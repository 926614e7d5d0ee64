// The MCP endpoints, as several pages need them.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { post, type Values } from '../core/api.ts';
import { useAction } from '../core/query.ts';
import { Choice } from '../form/pickers.tsx';
import type { Schema } from '../form/schema.ts';
import { Loaded } from '../ui/states.tsx';

export interface Endpoint {
  /** Such as `booking` or `integration/7`. */
  id: string;
  door: string;
  name?: string;
  path: string;
  url: string;
  active: boolean;
  oauth: boolean;
  registration: boolean;
  redirectDomains: string[];
}

export interface ListedTool {
  name: string;
  description: string;
  inputSchema: Schema;
  annotations?: { readOnlyHint?: boolean };
}

export interface McpAnswer<Result> {
  result?: Result;
  error?: { message: string };
}

const DOOR_NAMES: Record<string, string> = {
  booking: 'Booking',
  config: 'Configuration',
  operations: 'Operations',
  projects: 'Projects',
};

export const titleOf = (endpoint: Endpoint) => endpoint.name ?? DOOR_NAMES[endpoint.door] ?? endpoint.door;

export const useEndpoints = () => useAction<{ items: Endpoint[]; providerLockOpen: boolean }>('list_endpoints');

/** Sends an MCP request as a client of the signed-in user would. */
export function tryEndpoint<Result>({ path }: Endpoint, method: string, params: Values = {}) {
  return post<McpAnswer<Result>>('try_endpoint', { jsonrpc: '2.0', id: 1, method, params }, { query: { path } });
}

export async function listTools(endpoint: Endpoint): Promise<ListedTool[]> {
  const { result, error } = await tryEndpoint<{ tools: ListedTool[] }>(endpoint, 'tools/list');
  if (!result) throw new Error(error?.message);
  return result.tools;
}

interface EndpointChoiceProps {
  /** The id of the one to start with. */
  initial?: string;
  /** Gets the chosen endpoint, and the control with which it is chosen. */
  children: (endpoint: Endpoint, control: ComponentChildren) => ComponentChildren;
}

export function EndpointChoice({ initial, children }: EndpointChoiceProps) {
  const [id, setId] = useState(initial);
  const render = ({ items }: { items: Endpoint[] }) => {
    const chosen = items.find((endpoint) => endpoint.id === id) ?? items.find(({ active }) => active);
    const source = items.map((each) => ({ value: each.id, label: `${titleOf(each)} (${each.path})` }));
    return chosen && children(chosen, <Choice label="Door" source={source} value={chosen.id} onChange={setId} />);
  };
  return <Loaded query={useEndpoints()}>{render}</Loaded>;
}
