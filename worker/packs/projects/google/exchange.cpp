#include "worker/packs/projects/google/exchange.hpp"

#include <algorithm>
#include <utility>

#include "shared/store/table.hpp"
#include "worker/services/outside.hpp"

namespace portico::projects {
namespace {

using Phase = CallPhase;

// A token with less time left might expire on its way.
constexpr std::chrono::seconds margin(60);

std::string_view service_of(const GoogleCall& call) {
  return call.access == GoogleAccess::analytics ? "Google Analytics" : "Google Calendar";
}

const OutboundReply* reply_to(const GoogleCall& call, const Resumption& resumption) {
  const auto slot = static_cast<std::size_t>(call.slot);
  const bool waits = call.phase == Phase::refreshing || call.phase == Phase::sent;
  return waits && slot < resumption.replies.size() ? &resumption.replies[slot] : nullptr;
}

void end(GoogleCall& call, Phase phase, Error error) {
  call.phase = phase;
  call.answer = std::move(error.message);
  call.wait_seconds = error.wait_seconds;
}

// Calendar also uses 403 for that.
bool is_rate_limit(const HttpResponse& response) {
  if (response.status != 403) return response.status == 429;
  const auto answer = Json::parse(response.body).value_or(Json());
  return answer["error"]["errors"][0]["domain"].text() == "usageLimits" &&
         answer["error"]["errors"][0]["reason"].text() != "accessNotConfigured";
}

void take_reply(GoogleCall& call, const OutboundReply& reply, Instant now) {
  if (call.phase == Phase::refreshing) {
    call.has_refreshed = true;
    call.phase = Phase::due;
    // After a `conflict` the connection itself says what to do.
    const auto tokens = read_tokens(reply, now);
    if (!tokens && tokens.error().code != Code::conflict) end(call, Phase::unsent, tokens.error());
  } else if (reply.delivery != Delivery::answered) {
    end(call, reply.delivery == Delivery::unknown ? Phase::unanswered : Phase::unsent,
        check_reply(reply, service_of(call)).error());
  } else if (is_rate_limit(reply.response)) {
    end(call, Phase::unsent, too_many_requests(reply, service_of(call), now).error());
  } else {
    call.status = reply.response.status;
    call.answer = reply.response.body;
    call.phase = call.status == 401 && !call.has_refreshed ? Phase::due : Phase::answered;
  }
}

Result<OutboundRequest> next_request(const Workspace& workspace, GoogleCall& call) {
  const Context& context = workspace.context;
  const auto connection = TRY(GoogleConnection::usable(workspace, call.member_id, call.access));
  const auto client = TRY(GoogleClient::load(workspace.store));
  call.connection_id = connection.id;
  call.sealed_refresh_token = connection.sealed_refresh_token;
  if (!call.has_refreshed && (call.status == 401 || connection.access_expires_at - margin <= workspace.store.now())) {
    call.phase = Phase::refreshing;
    return client->token_request(context,
                                 {{"grant_type", "refresh_token"},
                                  {"refresh_token", TRY(connection.open(context, connection.sealed_refresh_token))}});
  }
  call.phase = Phase::sent;
  auto request =
      json_request((call.access == GoogleAccess::analytics ? client->analytics_url : client->calendar_url) + call.path,
                   TRY(connection.open(context, connection.sealed_access_token)), call.body);
  if (call.body.empty()) request.method = "GET";
  request.most_response_bytes = 2'000'000;
  return request;
}

}  // namespace

Result<Json> GoogleCall::read() const {
  if (wait_seconds > 0) return fail_for(std::chrono::seconds(wait_seconds), answer);
  if (phase != Phase::answered) return fail(Code::not_available, answer);
  if (status == 401)
    return fail(Code::not_available, "reconnect: Google refuses the token; connect again in the console");
  if (status == 403) {
    return fail(Code::not_available, service_of(*this),
                " refused access (HTTP 403); check that its API is enabled in Google Cloud, and the account's rights");
  }
  return read_json_reply({Delivery::answered, {static_cast<int>(status), {}, answer}}, service_of(*this),
                         "its settings in the console");
}

std::optional<GoogleExchange> GoogleExchange::resumed(const Workspace& workspace) {
  const Resumption* resumption = workspace.call->resumption;
  auto exchange = resumption ? unpack<GoogleExchange>(resumption->state) : std::nullopt;
  if (!exchange) return std::nullopt;
  for (GoogleCall& call : exchange->calls) {
    if (const auto* reply = reply_to(call, *resumption)) take_reply(call, *reply, workspace.store.now());
  }
  return exchange;
}

std::optional<Fetch> GoogleExchange::advance(const Workspace& workspace) {
  Fetch fetch;
  for (GoogleCall& call : calls) {
    if (call.phase != Phase::due) continue;
    auto request = next_request(workspace, call);
    if (!request) {
      end(call, Phase::unsent, std::move(request).error());
      continue;
    }
    // A member's calls share one refresh.
    const auto first = std::ranges::find_if(calls, [&call](const GoogleCall& other) {
      return other.phase == Phase::refreshing && other.member_id == call.member_id;
    });
    const bool shares = call.phase == Phase::refreshing && &*first != &call;
    call.slot = shares ? first->slot : std::ssize(fetch.requests);
    if (!shares) fetch.requests.push_back(*std::move(request));
  }
  if (fetch.requests.empty()) return std::nullopt;
  fetch.state = pack(*this);
  return fetch;
}

void GoogleExchange::record(Context& context, const Resumption& resumption) {
  const Table<GoogleConnection> connections(context.store);
  for (const GoogleCall& call : unpack<GoogleExchange>(resumption.state).value_or(GoogleExchange()).calls) {
    const auto* reply = reply_to(call, resumption);
    if (reply == nullptr || call.phase != Phase::refreshing) continue;
    auto connection = connections.get(call.connection_id);
    // The member may have disconnected, or connected anew, in the meantime.
    if (!connection || connection->sealed_refresh_token != call.sealed_refresh_token) continue;
    const auto tokens = read_tokens(*reply, context.store.now());
    if (tokens && connection->take(context, *tokens)) {
      std::ignore = connections.save(*connection);
    } else if (!tokens && tokens.error().code == Code::conflict) {
      connection->sealed_refresh_token.clear();
      connection->sealed_access_token.clear();
      std::ignore = connections.save(*connection);
    }
  }
}

}  // namespace portico::projects
