#include "worker/packs/api/definition.hpp"

#include <algorithm>

#include "shared/crypto.hpp"
#include "shared/schema/binary.hpp"
#include "shared/text/ascii.hpp"

namespace portico::api {
namespace {

constexpr std::size_t longest_name = 40;

}  // namespace

std::shared_ptr<const Definition> Definition::find(Store& store, std::string_view tool_name) {
  if (!is_tool_name(tool_name)) return nullptr;
  return store.cached(key(tool_name), [](std::string&& bytes) { return unpack<Definition>(bytes); });
}

ToolIndex ToolIndex::read(Store& store) {
  const auto row = store.get(key);
  auto index = row ? unpack<ToolIndex>(*row) : ToolIndex{};
  if (!index) store.stop_at_damage(key);
  return *std::move(index);
}

bool is_tool_name(std::string_view name) {
  const auto is_safe = [](char c) { return is_lower(c) || is_digit(c) || c == '_'; };
  return !name.empty() && name.size() <= longest_name && is_lower(name.front()) && std::ranges::all_of(name, is_safe);
}

std::string to_tool_name(std::string_view text) {
  std::string spaced;
  for (std::size_t at = 0; at < text.size(); ++at) {
    // `getHTTPStatus` has three words.
    const bool follows_lower = at > 0 && !is_upper(text[at - 1]);
    const bool leads_lower = at + 1 < text.size() && is_lower(text[at + 1]);
    if (is_upper(text[at]) && (follows_lower || leads_lower)) spaced += ' ';
    spaced += is_alphanumeric(text[at]) ? to_lower(text[at]) : ' ';
  }
  auto name = join(split(spaced, ' '), "_");
  if (name.empty() || !is_lower(name.front())) name.insert(0, "call_");
  if (name.size() <= longest_name) return name;
  const auto mark = hash_secret(name).substr(0, 4);
  name.resize(longest_name - mark.size() - 1);
  return concat(name, name.ends_with('_') ? "" : "_", mark);
}

}  // namespace portico::api
