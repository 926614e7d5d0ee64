#include "worker/mcp/lean.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/utf8.hpp"
#include "worker/access/admit.hpp"
#include "worker/access/decide.hpp"
#include "worker/audit/log.hpp"
#include "worker/mcp/tool_search.hpp"

namespace portico::mcp::lean {
namespace {

constexpr std::string_view search_name = "search_tools";
constexpr std::string_view describe_name = "describe_tool";

struct Search {
  std::string query;
  std::int64_t limit = 8;

  static constexpr Field fields[]{
      field<&Search::query>("query", "What you want to do, in English or German. Empty lists all names.", {.max = 500}),
      field<&Search::limit>("limit", "The most results.", {.min = 1, .max = 50})};
};

struct Named {
  std::string name;

  static constexpr Field fields[]{field<&Named::name>("name", "The tool's name.", {.required = true, .max = 128})};
};

constexpr std::string_view order_schema =
    R"({"type":"object","properties":{"name":{"type":"string","description":"The tool's name."},)"
    R"("arguments":{"type":"object","description":"As its inputSchema says.","additionalProperties":true}},)"
    R"("required":["name"],"additionalProperties":false})";

constexpr Tool lookup_tools[]{
    {{search_name, "Start here: find the tools for a task, best first. Each result says which call tool runs it.", "",
      Effect::read},
     [] { return parameters_of(type_of<Search>); }},
    {{describe_name, "Get a tool's full description and inputSchema, before calling it.", "", Effect::read},
     [] { return parameters_of(type_of<Named>); }}};

constexpr About call_tools[]{{"call_read_tool", "Run a tool that only reads.", "", Effect::read},
                             {"call_write_tool", "Run a tool that creates or changes something.", "", Effect::update},
                             {"call_delete_tool", "Run a tool that deletes something.", "", Effect::remove}};

Result<RawJson> search(const Context& context, const Visit& visit, JsonView arguments) {
  constexpr std::size_t shown_summary_bytes = 240;
  const auto [query, limit] = TRY(from_json<Search>(arguments));
  auto offers = listed_offers(context, visit);
  const bool lists_all = trim(query).empty();
  if (!lists_all) {
    offers = search_tools(offers, query);
    offers.resize(std::min(offers.size(), static_cast<std::size_t>(limit)));
  }
  JsonWriter out;
  out.begin_object().key("items").begin_array();
  for (const Offer* offer : offers) {
    const About& about = offer->tool->about;
    out.begin_object().member("name", about.name);
    if (!lists_all) {
      const auto shown = utf8_prefix(about.summary, shown_summary_bytes);
      out.member("description", concat(shown, shown == about.summary ? "" : "…"));
      out.member("callWith", call_tool_for(*offer->tool));
    }
    out.end_object();
  }
  out.end_array();
  if (offers.empty() && !lists_all) out.member("hint", "Try other words, or an empty query for all names.");
  return out.end_object().take_json();
}

Result<RawJson> describe(const Context& context, const Visit& visit, JsonView arguments) {
  const auto name = TRY(from_json<Named>(arguments)).name;
  const Offer* offer = find_offer(context.catalogue, visit.endpoint.door, name);
  if (offer == nullptr || !is_listed(context.store, visit, *offer)) {
    return fail(Code::not_found, "name: you have no tool ", quote(name), "; ", search_name,
                " finds those that you have");
  }
  const auto listing = offer->listing(visit.caller.account_wide);
  return RawJson{
      concat(listing.substr(0, listing.size() - 1), R"(,"callWith":")", call_tool_for(*offer->tool), R"("})")};
}

}  // namespace

void write_tools(JsonWriter& out, const Context& context, const Visit& visit) {
  static const Pack pack{.name = "lean"};
  for (const Tool& tool : lookup_tools) out.raw(Offer(tool, visit.endpoint.door, pack).listing());
  const auto offers = listed_offers(context, visit);
  for (const About& about : call_tools) {
    Tool tool{.about = about, .input_schema = order_schema};
    tool.about.open_world = std::ranges::any_of(offers, [&about](const Offer* offer) {
      return offer->tool->about.open_world && call_tool_for(*offer->tool) == about.name;
    });
    out.raw(Offer(tool, visit.endpoint.door, pack).listing());
  }
}

std::optional<Result<RawJson>> look_up(Context& context, const Visit& visit, std::string_view name,
                                       JsonView arguments) {
  if (name != search_name && name != describe_name) return std::nullopt;
  auto answer = name == search_name ? search(context, visit, arguments) : describe(context, visit, arguments);
  context.audit.record_read({LogRow::of(visit.endpoint.door, visit.caller.actor, name), ActorType::mcp,
                             answer ? CallOutcome::ok : CallOutcome::failed});
  context.store.commit();
  return answer;
}

bool is_call_tool(std::string_view name) { return std::ranges::contains(call_tools, name, &About::name); }

std::string_view call_tool_for(const Tool& tool) {
  const Effect effect = tool.about.effect == Effect::create ? Effect::update : tool.about.effect;
  return std::ranges::find(call_tools, effect, &About::effect)->name;
}

Result<Order> read_order(JsonView arguments) {
  constexpr std::string_view inner[]{"arguments"};
  auto named = from_json<Named>(arguments, {.other_names = inner});
  if (!named) return fail(Code::invalid, named.error().message, "; the tool's own arguments go inside arguments");
  const auto given = arguments["arguments"];
  if (!given.is_given() || given.text() == "") return Order{std::move(named->name)};
  // Some clients wrap an object in a string.
  auto parsed = Json::parse(given.text() ? concat(*given.text()) : given.dump());
  if (!parsed || !parsed->is_object()) return fail(Code::invalid, "arguments: must be an object");
  return Order{std::move(named->name), *std::move(parsed)};
}

}  // namespace portico::mcp::lean
