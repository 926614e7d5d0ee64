#include "worker/oauth/document.hpp"

#include <algorithm>
#include <utility>

#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "worker/oauth/clients.hpp"
#include "worker/oauth/policy.hpp"
#include "worker/oauth/uri.hpp"

namespace portico::oauth {
namespace {

constexpr std::size_t most_document_bytes = std::size_t{5} * 1024;

Duration freshness(const HttpResponse& response) {
  constexpr std::string_view max_age = "max-age=";
  const auto directives = lower_case(response.header("cache-control").value_or(""));
  std::int64_t seconds = 3600;
  for (const auto piece : split(directives, ',')) {
    const auto directive = trim(piece);
    if (directive == "no-store" || directive == "no-cache") return std::chrono::minutes(1);
    if (directive.starts_with(max_age)) seconds = parse_integer(directive.substr(max_age.size())).value_or(0);
  }
  return std::chrono::seconds(std::clamp<std::int64_t>(seconds, 60, 86'400));
}

Verdict<Client> read_document(std::string_view client_id, const OutboundReply& reply) {
  const auto unusable = [](const auto&... why) {
    return refuse("invalid_client", "the app's metadata document cannot be used: ", why...);
  };
  if (reply.delivery == Delivery::not_available) return unusable("this host makes no outside calls");
  if (reply.delivery != Delivery::answered) return unusable(reply.problem);
  if (reply.response.status != 200) return unusable("its server answered with status ", reply.response.status);
  const auto document = Json::parse(reply.response.body);
  if (!document) return unusable("it is not JSON");
  if ((*document)["client_id"].text() != client_id) return unusable("its client_id differs from its address");
  // A client that would sign its requests is served as a public one. One that relies on a shared secret cannot be.
  const auto method = (*document)["token_endpoint_auth_method"].text().value_or("");
  if ((*document)["client_secret"].is_given() || method.starts_with("client_secret")) {
    return unusable("a public document cannot use a client secret");
  }
  auto client = read_metadata(*document);
  if (!client) return unusable(client.error().description);
  if (client->name.empty()) return unusable("client_name is missing");
  return client;
}

Verdict<> store_document(Exchange& exchange, std::optional<Client> copy, const OutboundReply& reply) {
  const auto client_id = exchange["client_id"];
  auto fetched = read_document(client_id, reply);
  // An outage or a bot challenge leaves the last copy in force. A document that is gone or wrong does not.
  const int status = reply.response.status;
  const bool is_outage = reply.delivery != Delivery::answered || status == 403 || status == 429 || status >= 500;
  if (!fetched) return copy && is_outage ? Verdict<>() : std::unexpected(std::move(fetched).error());
  Client client = copy.value_or(Client{.client_id = std::string(client_id), .source = Source::document});
  client.name = std::move(fetched->name);
  client.redirect_uris = std::move(fetched->redirect_uris);
  client.device_flow = fetched->device_flow;
  client.stale_at = exchange.store.now() + freshness(reply.response);
  TRY(copy ? Table<Client>(exchange.store).save(client) : add_unclaimed(exchange.store, client));
  exchange.store.commit();
  return {};
}

}  // namespace

Verdict<std::optional<Fetch>> update_document(Exchange& exchange) {
  const auto client_id = exchange["client_id"];
  if (!client_id.contains(':')) return std::nullopt;
  if (!is_document_url(client_id)) {
    return refuse("invalid_client", "a client_id that is a URL must be https, with a public host name and a path");
  }
  auto copy = find_client(exchange.store, client_id);
  if (const auto& replies = exchange.step.resumption.replies; !replies.empty()) {
    TRY(store_document(exchange, std::move(copy), replies.front()));
    return std::nullopt;
  }
  if (!load_single<Settings>(exchange.store)->metadata_documents) {
    return refuse("invalid_client", "client ID metadata documents are switched off; register the app instead");
  }
  if (copy && (copy->revoked || copy->stale_at > exchange.store.now())) return std::nullopt;
  TRY(check_registration_is_open(exchange));
  if (auto allowed = throttle_stranger(exchange); !allowed) {
    if (copy) return std::nullopt;
    return std::unexpected(std::move(allowed).error());
  }
  return Fetch{{{.url = std::string(client_id),
                 .headers = {{"accept", "application/json"}, {"user-agent", concat("Portico/", product_version)}},
                 .timeout = std::chrono::seconds(5),
                 .most_response_bytes = most_document_bytes}},
               "client document"};
}

}  // namespace portico::oauth
