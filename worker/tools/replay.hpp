#pragma once

#include <optional>
#include <string>

#include "shared/store/record.hpp"
#include "worker/tools/tool.hpp"

// Makes a creating call safe to retry: a repeat gets the first answer, and does nothing.
namespace portico {

struct StoredAnswer : Record {
  using Base = Record;
  // Of the credential, the tool and the key.
  std::string hash;
  std::string arguments_hash;
  // It may hold a guest's token.
  std::string sealed_answer;
  Instant expires_at;

  static constexpr std::string_view table = "stored_answer";
  static constexpr Field fields[]{
      secret<&StoredAnswer::hash>("hash"), secret<&StoredAnswer::arguments_hash>("argumentsHash"),
      secret<&StoredAnswer::sealed_answer>("sealedAnswer"), computed<&StoredAnswer::expires_at>("expiresAt")};
  static constexpr Index indexes[]{{.fields = {"hash"}, .unique = true}, {.fields = {"expiresAt"}}};
};

// The argument that `About::retry_key` names.
[[nodiscard]] Parameter retry_parameter(const About& about);

// Runs the tool, unless the same credential has done so with the same key and arguments within a day.
[[nodiscard]] Result<ToolOutcome> run_once(Call& call, const Tool& tool, JsonView arguments);

}  // namespace portico
