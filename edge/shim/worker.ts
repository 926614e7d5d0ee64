import assets from '../../build/assets.json';
import { type Env, tenantOf } from './hosts.ts';
import { failure } from './tenant.ts';

export { Tenant } from './tenant.ts';

let ownHostname: string | undefined;

export default {
  fetch(request, env) {
    ownHostname ??= URL.parse(env.PORTICO_ORIGIN)?.hostname;
    if (ownHostname === undefined) {
      return failure(500, 'Set the variable PORTICO_ORIGIN to the address of this deployment, as in https://host.');
    }
    const { hostname, pathname } = new URL(request.url);
    const tenant = tenantOf(hostname, ownHostname, env);
    if (tenant === undefined) return failure(404, 'Nothing is served under this host name.');
    const asset = request.method === 'GET' || request.method === 'HEAD' ? assets[pathname] : undefined;
    if (asset) {
      const found = env.ASSETS.fetch(`https://assets.invalid/${asset.file}`);
      return found.then((file) => (file.ok ? new Response(file.body, { headers: asset.headers }) : file));
    }
    // For answers of usual size, handing the request on costs less CPU than RPC.
    return env.TENANT.getByName(tenant).fetch(request);
  },
} satisfies ExportedHandler<Env>;
