import assert from 'node:assert/strict';

export const LEGACY = '2025-11-25';
export const MODERN = '2026-07-28';
export const MIB = 1024 * 1024;
export const BANKING_TOOLS = [
  'forecast_liquidity',
  'get_accounts',
  'get_balance_history',
  'get_categories',
  'get_recurring_payments',
  'get_transactions',
  'match_invoices',
  'search_transactions',
  'summarize_transactions',
];

export const message = (method, params) => JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
export const toolCall = (name, args = {}) => message('tools/call', { name, arguments: args });
export const initialize = (protocolVersion = LEGACY) =>
  message('initialize', { protocolVersion, capabilities: {}, clientInfo: { name: 'test', version: '1' } });

/** The JSON in a successful tool result. */
export function valueOf(result) {
  assert.ok(result && !result.isError, `the tool failed: ${JSON.stringify(result)}`);
  return JSON.parse(result.content[0].text);
}

/** The message in a failed tool result. */
export function complaintOf(result) {
  assert.equal(result?.isError, true, `the tool did not fail: ${JSON.stringify(result)}`);
  return result.content[0].text;
}

export const sumOfCents = (rows) => rows.reduce((sum, row) => sum + Math.round(row.amount * 100), 0);
