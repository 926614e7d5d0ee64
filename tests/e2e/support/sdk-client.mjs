// The official MCP client, connected by a key or by OAuth.
import assert from 'node:assert/strict';
import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

async function connect(transport) {
  const client = new Client({ name: 'bookkeeper', version: '1.0.0' });
  await client.connect(transport);
  return client;
}

export function connectByKey(url, key) {
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  return connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
}

/** `consent` takes the authorization URL and returns the code. `kept` is what the client has stored. */
export async function connectByOAuth(url, clientMetadata, consent) {
  const kept = {};
  const authProvider = {
    redirectUrl: clientMetadata.redirect_uris[0],
    clientMetadata,
    clientInformation: () => kept.client,
    saveClientInformation: (client) => (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => (kept.verifier = verifier),
    redirectToAuthorization: (address) => (kept.url = address),
    invalidateCredentials: () => delete kept.tokens,
  };
  const transport = () => new StreamableHTTPClientTransport(new URL(url), { authProvider });
  const first = transport();
  await assert.rejects(connect(first), UnauthorizedError);
  await first.finishAuth(await consent(kept.url));
  return { client: await connect(transport()), kept };
}
