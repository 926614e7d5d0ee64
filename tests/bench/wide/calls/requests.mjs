// The calls that no schema declares. Each is a function of the tour that returns the request.
import { setTimeout as sleep } from 'node:timers/promises';
import { LEGACY } from '../../../e2e/support/messages.mjs';
import { PASSPHRASE } from '../data.mjs';
import { consent, consentPage, form, REDIRECT_URI, redemption } from '../oauth.mjs';
import { DUE_JOBS } from '../server.mjs';

const DEVICE_GRANT = 'urn:ietf:params:oauth:grant-type:device_code';
const SUPPORT = { email: 'support@example.com' };
// A tenant takes two sign-ins, and ten registrations, a second.
const [SIGN_IN_PAUSE_MS, REGISTRATION_PAUSE_MS] = [500, 100];

const page = (path) => (tour) => ({ method: 'GET', path, headers: tour.server.browser(tour.cookie) });
const clientId = async (tour) => (await tour.once('register_oauth_app')).clientId;
const atBanking = (method, params) => (tour) => tour.server.rpc(tour.server.endpoint('banking'), method, params);
const authorize = async (tour) => consentPage(tour.server, await clientId(tour), tour.facts.oauthPath, tour.cookie);

const withTokens = (make) => async (tour) => make(await tour.fresh('POST /token (code)'), await clientId(tour), tour);

async function approval(tour, device) {
  const { verification_uri_complete } = device ?? (await tour.fresh('POST /device_authorization'));
  return form(
    verification_uri_complete,
    { intent: 'allow' },
    { headers: tour.server.browser(tour.cookie), status: 303 },
  );
}

const jobsAfter = (name) => async (tour) => {
  await tour.server.send(DUE_JOBS);
  await tour.fresh(name);
  return DUE_JOBS;
};

export const requests = {
  ping: atBanking('ping'),
  initialize: atBanking('initialize', {
    protocolVersion: LEGACY,
    capabilities: {},
    clientInfo: { name: 'tour', version: '1' },
  }),
  'portico/chat': async (tour) => {
    await tour.fresh('update_model_settings');
    const request = tour.server.rpc(tour.server.endpoint('visitor'), 'portico/chat', { message: 'A table for two?' });
    return { ...request, read: (answer) => request.read(answer).reply.length };
  },

  'GET /healthz': page('/healthz'),
  'GET /signin': page('/signin'),
  'GET /.well-known/oauth-authorization-server': page('/.well-known/oauth-authorization-server'),
  'GET /.well-known/oauth-protected-resource': page('/.well-known/oauth-protected-resource/api/mcp'),
  'POST /register': async () => {
    await sleep(REGISTRATION_PAUSE_MS);
    const metadata = { client_name: 'Tour', token_endpoint_auth_method: 'none', redirect_uris: [REDIRECT_URI] };
    return { path: '/register', body: JSON.stringify(metadata) };
  },
  'GET /authorize': authorize,
  'GET /authorize (no resource)': async (tour) =>
    consentPage(tour.server, (await tour.once('POST /register')).client_id, undefined, tour.cookie),
  'POST /authorize': async (tour) => consent(await authorize(tour)),
  'POST /token (code)': async (tour) => redemption(await clientId(tour), await tour.fresh('POST /authorize')),
  'POST /token (refresh)': withTokens(({ refresh_token }, client_id) =>
    form('/token', { grant_type: 'refresh_token', refresh_token, client_id }),
  ),
  'POST /revoke': withTokens(({ refresh_token }, client_id) => form('/revoke', { token: refresh_token, client_id })),
  'get_accounts (OAuth)': withTokens(({ access_token }, _, { server, facts }) =>
    server.toolCall({ path: facts.oauthPath, key: access_token }, 'get_accounts', {}),
  ),
  'POST /device_authorization': async (tour) => {
    await sleep(REGISTRATION_PAUSE_MS);
    return form('/device_authorization', { client_id: await clientId(tour) });
  },
  'POST /device': approval,
  'POST /token (device)': async (tour) => {
    const device = await tour.fresh('POST /device_authorization');
    await tour.server.send(await approval(tour, device));
    return form('/token', {
      grant_type: DEVICE_GRANT,
      device_code: device.device_code,
      client_id: await clientId(tour),
    });
  },
  'GET /google/callback': async (tour) => {
    const atGoogle = await fetch((await tour.fresh('start_google_connection')).url, { redirect: 'manual' });
    const read = ({ headers }) => /result=connected/.exec(headers.location)[0];
    return { ...page(atGoogle.headers.get('location'))(tour), status: 303, read };
  },

  get_session: ({ server, cookie }) => server.action('get_session', {}, server.browser(cookie)),
  sign_in: async ({ server }) => {
    await sleep(SIGN_IN_PAUSE_MS);
    return server.entering('sign_in', server.kept.credentials.owner);
  },
  set_password: async (tour) => {
    const { token } = await tour.fresh('create_password_link');
    return tour.server.entering('set_password', { token, password: PASSPHRASE });
  },
  create_support_ticket: ({ server }) => server.asOperator('create_support_ticket', SUPPORT),
  enter_with_ticket: async (tour) =>
    tour.server.entering('enter_with_ticket', { token: (await tour.fresh('create_support_ticket')).token }),
  switch_user: async (tour) =>
    tour.server.action(
      'switch_user',
      { email: 'user0@example.com' },
      tour.server.browser(await tour.fresh('enter_with_ticket')),
    ),
  sign_out: async (tour) =>
    tour.server.action('sign_out', {}, tour.server.browser(await tour.fresh('enter_with_ticket'))),
  create_tenant: (tour) => ({
    ...tour.server.asOperator('create_tenant', { ownerEmail: 'owner@example.com' }),
    path: `http://tenant-${tour.serial()}.localhost/admin/api/create_tenant`,
  }),
  replace_admin_key: ({ server }) => ({
    ...server.asOperator('replace_admin_key'),
    read: ({ json }) => (server.kept.credentials.adminKey = json.adminKey),
  }),

  'jobs (a confirmation)': jobsAfter('booking_create'),
  'jobs (Kontoflux sync)': async (tour) => {
    await tour.fresh('connect_kontoflux');
    await tour.fresh('sync_kontoflux', { full: true });
    return DUE_JOBS;
  },
};
