// The booking doors of a demo tenant.
import { bearer, send } from './edge.mjs';
import { LEGACY, toolCall, valueOf } from './messages.mjs';

/** `result` is a tool's raw result at that door, and `call` its value. */
export function doorOf(tenant, name) {
  const { url, key } = tenant.credentials.endpoints[name];
  const headers = { ...(key ? bearer(key) : { 'content-type': 'application/json' }), 'mcp-protocol-version': LEGACY };
  const result = async (tool, args) => (await send(url, { headers, body: toolCall(tool, args) })).json.result;
  return { url, key, result, call: async (tool, args) => valueOf(await result(tool, args)) };
}

/** Plans and applies a change at the config door. */
export async function change(tenant, name, args) {
  const config = doorOf(tenant, 'config');
  const { plan_id } = await config.call(`${name}_plan`, args);
  return config.call(`${name}_apply`, { plan_id, confirm: true });
}

/** In place of the demo's restaurant: one with these tables, open every day. */
export async function furnish(tenant, tables, shift) {
  await change(tenant, 'object_delete', { id: 1 });
  await change(tenant, 'object_create', { name: 'Room' });
  const weekdays = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
  await change(tenant, 'shift_create', { weekdays, first_seating: '17:30', last_seating: '22:00', ...shift });
  let previous;
  for (const [index, { joined, ...table }] of tables.entries()) {
    const combinations = joined ? [{ tables: [previous], min: table.max_seats + 1, max: joined }] : [];
    previous = (await change(tenant, 'table_create', { name: `T${index + 1}`, combinations, ...table })).id;
  }
}

export const dayFromNow = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

export const guest = (number) => ({ name: `Guest ${number}`, email: `guest${number}@example.com` });
