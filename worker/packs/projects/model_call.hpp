#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "worker/packs/projects/records/workspace.hpp"
#include "worker/services/model.hpp"

// A tool's one call to the model, which it can do without: whatever goes wrong becomes a warning.
namespace portico::projects {

inline constexpr std::string_view ai_label = "KI-generiert";

// The tool declares this as its `record`.
void settle_model_call(Context& context, const Resumption& resumption);

void do_without_model(Workspace& workspace, std::string_view reason);

// `note` comes back with the reply.
[[nodiscard]] std::optional<Fetch> call_model(Workspace& workspace, Result<ModelRequest> request,
                                              std::string note = {});

struct ModelReply {
  const OutboundReply& reply;
  std::string note;
};

// Empty in a tool's first step.
[[nodiscard]] std::optional<ModelReply> model_reply(const Workspace& workspace);

// A text to be written from some facts.
struct Brief {
  std::string task;
  // Never a field that holds an amount, whoever asks: the text may be shown to any member.
  RawJson facts;
  bool wants_json = false;

  // Empty if there is no chat model, or it has been asked.
  [[nodiscard]] std::optional<Fetch> ask(Workspace& workspace) const;
  // Empty unless the model has answered, and named no amount of money that the facts lack.
  [[nodiscard]] std::optional<std::string> answer(Workspace& workspace) const;
};

}  // namespace portico::projects
