#include "worker/app/local.hpp"

#include <utility>

#include "worker/access/admit.hpp"
#include "worker/app/parts.hpp"
#include "worker/identity/authenticate.hpp"
#include "worker/mcp/server.hpp"
#include "worker/services/body.hpp"

namespace portico {
namespace {

static_assert(StdioSession::most_line_bytes == most_body_bytes);

Resumption without_network(Fetch fetch) {
  const OutboundReply reply{.delivery = Delivery::not_available, .problem = "this host makes no outside calls"};
  return {std::move(fetch.state), std::vector(fetch.requests.size(), reply)};
}

void run_jobs(App& app) {
  for (auto fetch = app.wake({}); fetch;) fetch = app.wake(without_network(std::move(*fetch)));
}

Result<Visit> authenticate_key(Context& context, std::string_view path, std::string_view key) {
  if (path.ends_with('/')) path.remove_suffix(1);
  return authenticate_at_mcp(context, path.empty() ? path_for_key(context, key).value_or("") : path,
                             {.credential = key});
}

}  // namespace

HttpResponse serve_locally(App& app, HttpRequest request, const BodyReader& read_body) {
  run_jobs(app);
  Step step{std::move(request), read_body != nullptr};
  for (;;) {
    auto outcome = app.step(step);
    if (auto* response = std::get_if<HttpResponse>(&outcome)) return std::move(*response);
    if (auto* read = std::get_if<ReadBody>(&outcome)) {
      step.request.body = read_body(read->bytes);
      step.more_body = step.request.body.size() == read->bytes;
      step.resumption = {std::move(read->state)};
    } else {
      step.resumption = without_network(std::get<Fetch>(std::move(outcome)));
    }
  }
}

StdioSession::StdioSession(App& app, std::string key, std::string path)
    : app_(app), key_(std::move(key)), path_(std::move(path)) {}

Result<> StdioSession::check_access() {
  auto context = TRY(app_.parts_->begin());
  const auto visit = TRY(authenticate_key(context, path_, key_));
  return admit_request(context, visit, false).transform_error([](const Denial& denial) { return denial.error; });
}

std::optional<std::string> StdioSession::answer(std::string_view line) {
  const auto take_step = [&](const Resumption& resumption) -> Result<mcp::Outcome> {
    TRY(check_body_size({}, line.size(), most_line_bytes));
    auto context = TRY(app_.parts_->begin());
    const auto resumed = resume(context, resumption);
    const auto visit = TRY(authenticate_key(context, path_, key_));
    mcp::Transport transport;
    if (!protocol_version_.empty()) transport.version = protocol_version_;
    return mcp::serve({context, visit, transport}, line, resumed);
  };

  if (line.size() <= most_line_bytes && trim(line).empty()) return std::nullopt;
  run_jobs(app_);
  auto outcome = take_step({});
  while (outcome && std::holds_alternative<Fetch>(*outcome)) {
    outcome = take_step(without_network(std::get<Fetch>(*std::move(outcome))));
  }
  if (!outcome) {
    // With no status to go by, a client can only match a refusal to its request by the id.
    const auto message = Json::parse(line).value_or(Json());
    if (message.is_object() && !message["id"].exists()) return std::nullopt;
    return mcp::error_reply(message["id"], mcp::to_fault(outcome.error())).body;
  }
  auto& reply = std::get<mcp::Reply>(*outcome);
  if (reply.negotiated) protocol_version_ = name_of(*reply.negotiated);
  return reply.body.empty() ? std::nullopt : std::optional(std::move(reply.body));
}

}  // namespace portico
