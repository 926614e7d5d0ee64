#include "worker/app/console.hpp"

#include <utility>

#include "worker/app/gate.hpp"
#include "worker/app/inspect.hpp"
#include "worker/identity/authenticate.hpp"
#include "worker/services/http_call.hpp"

namespace portico {
namespace {

Result<StepOutcome> serve_tool(Context& context, std::string_view action, const Step& step) {
  const auto resumed = resume(context, step.resumption);
  const auto visit = TRY(authenticate_at_console(context, step.request));
  return serve_http_call(context, visit, action, step, resumed);
}

Result<StepOutcome> serve_action(Context& context, std::string_view action, const Step& step) {
  if (auto at_gate = serve_gate(context, action, step)) return *std::move(at_gate);
  return action == trial_action ? serve_trial(context, step) : serve_tool(context, action, step);
}

}  // namespace

StepOutcome serve_console(Context& context, std::string_view action, const Step& step) {
  if (step.request.method != "POST") {
    auto response = error_response({Code::invalid, "console actions take POST"}, 405);
    response.headers.emplace_back("allow", "POST");
    return response;
  }
  return finish_http_call(context, console_path, step.request, serve_action(context, action, step));
}

}  // namespace portico
