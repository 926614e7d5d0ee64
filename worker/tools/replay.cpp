#include "worker/tools/replay.hpp"

#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "worker/services/secrets.hpp"

namespace portico {
namespace {

constexpr std::size_t longest_key = 200;
// Visitors have no credential to tell them apart, so knowing the key is all that it takes.
constexpr std::size_t shortest_visitor_key = 20;

Result<std::string> read_key(const Call& call, const About& about, JsonView arguments) {
  const auto given = arguments[about.retry_key];
  if (!given.is_given() || given.text() == "") return std::string(arguments[about.retry_token].text().value_or(""));
  auto key = given.integer() ? given.dump() : std::string(given.text().value_or(""));
  if (key.empty() || key.size() > longest_key) {
    return fail(Code::invalid, about.retry_key, ": must be a string of at most ", longest_key, " characters");
  }
  if (call.caller.visitor && key.size() < shortest_visitor_key) {
    return fail(Code::invalid, about.retry_key, ": must have at least ", shortest_visitor_key,
                " random characters, such as a UUID");
  }
  return key;
}

}  // namespace

Parameter retry_parameter(const About& about) {
  return {
      {.name = about.retry_key, .description = "Unique text that makes a retry safe.", .type = &type_of<std::string>}};
}

Result<ToolOutcome> run_once(Call& call, const Tool& tool, JsonView arguments) {
  const About& about = tool.about;
  const auto key = TRY(read_key(call, about, arguments));
  const Json own_arguments = arguments.without(about.retry_key);
  if (key.empty()) return tool.run(call, own_arguments);

  const Caller& caller = call.caller;
  // A phone may retry from another address.
  const auto asker = caller.visitor ? "visitor" : caller.credential;
  const Id organization = caller.standing ? caller.standing->organization_id : 0;
  call.retry_id = hash_secret(concat(asker, ' ', organization, ' ', about.name, ' ', key));
  const auto arguments_hash = hash_secret(own_arguments.dump());

  const Table<StoredAnswer> answers(call.store);
  const auto stored = answers.find("hash", call.retry_id);
  if (stored && stored->expires_at > call.store.now()) {
    if (stored->arguments_hash != arguments_hash) {
      return fail(Code::conflict, key == arguments[about.retry_token].text() ? about.retry_token : about.retry_key,
                  ": was already used with other arguments");
    }
    return RawJson{TRY(open_secret(call, call.retry_id, stored->sealed_answer))};
  }

  auto outcome = TRY(tool.run(call, own_arguments));
  if (const auto* answer = std::get_if<RawJson>(&outcome)) {
    if (stored) answers.erase(stored->id);
    TRY(answers.add({.hash = call.retry_id,
                     .arguments_hash = arguments_hash,
                     .sealed_answer = TRY(seal_secret(call, call.retry_id, answer->text)),
                     .expires_at = call.store.now() + std::chrono::days(1)}));
  }
  return outcome;
}

}  // namespace portico
