// Reads a document into an API's list of operations.
#include <algorithm>
#include <map>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/text/replace.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/api/openapi/limits.hpp"
#include "worker/packs/api/openapi/schema.hpp"
#include "worker/packs/api/toolbox.hpp"
#include "worker/services/outside.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico::api {
namespace {

constexpr std::array methods{"GET"sv, "HEAD"sv, "OPTIONS"sv, "POST"sv, "PUT"sv, "PATCH"sv, "DELETE"sv, "TRACE"sv};
constexpr std::size_t longest_path = 500;
constexpr std::size_t most_tags = 200;

Impact impact_of(std::string_view method) {
  if (method == "GET" || method == "HEAD" || method == "OPTIONS") return Impact::read;
  return method == "DELETE" ? Impact::remove : Impact::write;
}

std::string label(JsonView value, std::size_t most_bytes = 120) {
  return abridge(value.is_number() ? value.dump() : concat(value.text().value_or("")), most_bytes);
}

Operation outline_of(std::string_view method, std::string_view path, JsonView node) {
  Operation operation{.key = concat(method, ' ', path),
                      .summary = label(node["summary"].text() ? node["summary"] : node["description"], 160),
                      .impact = impact_of(method)};
  operation.tool_name = to_tool_name(node["operationId"].text().value_or(operation.key));
  for (std::size_t index = 0; index < 3 && node["tags"][index].text(); ++index) {
    operation.tags.push_back(label(node["tags"][index], 60));
  }
  return operation;
}

// Each operation is converted, to know whether it can be and whether it has changed, and then forgotten.
Result<std::vector<Operation>> read_operations(Document& document) {
  std::vector<Operation> operations;
  for (const auto& path : document.paths()) {
    if (path.size() > longest_path) return fail(Code::too_large, "the path ", quote(path), " is too long");
    document.release();
    const auto item = document.at({"paths", path}).and_then([&](JsonView node) { return document.follow(node); });
    if (!item) operations.push_back({.key = "* " + path, .reason = item.error().message});
    for (const auto method : methods) {
      const auto node = item.value_or(JsonView())[lower_case(method)];
      if (node.is_object()) operations.push_back(outline_of(method, path, node));
    }
    TRY(document.check_work());
    if (operations.size() > most_operations) {
      return fail(Code::too_large, "the document has over ", most_operations, " operations; upload it in pieces");
    }
  }
  if (operations.empty()) return fail(Code::invalid, "the document has no operations under paths");
  for (Operation& operation : operations) {
    if (operation.reason) continue;
    const auto recipe = make_recipe(document, operation.method(), operation.path());
    TRY(document.check_work());
    if (recipe) {
      operation.fingerprint = concat(fingerprint(pack(*recipe)));
    } else {
      operation.reason = recipe.error().message;
    }
  }
  return operations;
}

// The first server, with its variables at their defaults.
std::string server_url(JsonView server) {
  std::string url(utf8_prefix(server["url"].text().value_or(""), longest_path));
  for (const auto& [name, variable] : server["variables"].members()) {
    url = utf8_prefix(replace_all(url, concat('{', name, '}'), label(variable["default"])), longest_path);
  }
  return url;
}

// The owner's origin wins over the document's, and so does the owner's base path if there is one.
std::string first_base_url(const std::string& given, const std::string& server) {
  if (given != origin_of(given)) return given;
  const auto path = server.substr(origin_of(server).size());
  const auto url = given.empty() ? server : concat(given, path.starts_with('/') ? "" : "/", path);
  return read_base_url(url, "").value_or(given);
}

struct ImportSummary {
  Api api;
  std::int64_t added = 0;
  std::int64_t changed = 0;
  std::int64_t removed = 0;
  std::string document_server;

  static constexpr Field fields[]{computed<&ImportSummary::api>("api"), computed<&ImportSummary::added>("added"),
                                  computed<&ImportSummary::changed>("changed"),
                                  computed<&ImportSummary::removed>("removed"),
                                  computed<&ImportSummary::document_server>("documentServer")};
};

// What the owner chose stays, and so does each tool.
void merge(std::vector<Operation>& known, std::vector<Operation> fresh, ImportSummary& summary) {
  std::map<std::string, Operation> before;
  for (Operation& operation : known) before.emplace(operation.key, std::move(operation));
  known.clear();
  for (Operation& read : fresh) {
    auto old = before.extract(read.key);
    Operation& operation = known.emplace_back(old ? std::move(old.mapped()) : read);
    const bool is_new = !old || operation.change == Change::removed;
    const bool differs = operation.fingerprint != read.fingerprint;
    operation.change = is_new ? Change::added : differs ? Change::changed : Change::none;
    summary.added += is_new ? 1 : 0;
    summary.changed += operation.change == Change::changed ? 1 : 0;
    operation.summary = std::move(read.summary);
    operation.tags = std::move(read.tags);
    operation.reason = std::move(read.reason);
    operation.fingerprint = std::move(read.fingerprint);
  }
  for (auto& [key, operation] : before) {
    const bool is_news = std::exchange(operation.change, Change::removed) != Change::removed;
    summary.removed += is_news ? 1 : 0;
    operation.reason = "the document no longer has it";
    operation.fingerprint.clear();
    if (is_news || operation.ticked) known.push_back(std::move(operation));
  }
}

std::vector<std::string> tags_of(const std::vector<Operation>& operations) {
  std::vector<std::string> tags;
  for (const Operation& operation : operations) {
    for (const auto& tag : operation.tags) {
      if (tags.size() < most_tags && !std::ranges::contains(tags, tag)) tags.push_back(tag);
    }
  }
  return tags;
}

struct ImportApiDocument {
  std::optional<Id> api_id;
  bool tick_reads = true;

  static constexpr About about{.name = "import_api_document",
                               .summary =
                                   "Read an OpenAPI 3.0 or 3.1 document, in JSON or YAML. A later one for the same API "
                                   "only shows what changed: no tool is added, changed or removed.",
                               .scope = setup_write,
                               .effect = Effect::update,
                               .most_upload_bytes = most_document_bytes};
  static constexpr Field fields[]{
      field<&ImportApiDocument::api_id>("apiId", "Without it, a new API is added under the document's title."),
      field<&ImportApiDocument::tick_reads>("tickReads", "With the first document: tick the operations that read.")};

  Result<ImportSummary> run(Call& call) const {
    call.store.drop_cache();
    auto document = TRY(Document::read(*call.upload));
    const auto info = TRY(document.at({"info"}));
    const auto title = label(info["title"]);
    auto api =
        TRY(api_id ? AboutApi{*api_id}.api(call) : Table<Api>(call.store).add({.name = title.empty() ? "API" : title}));
    const bool is_first = !std::exchange(api.imported_at, call.store.now());
    api.document_version = label(info["version"]);
    ImportSummary summary{.document_server = server_url(TRY(document.at({"servers"}))[0])};
    if (is_first) api.base_url = first_base_url(api.base_url, summary.document_server);

    auto operations = TRY(read_operations(document));
    api.tags = tags_of(operations);
    Document::erase(call.store, api.key(document_rows), api.document_blocks);
    api.document_blocks = std::move(document).save(call.store, api.key(document_rows));

    Toolbox toolbox(call, std::move(api));
    merge(toolbox.operations(), std::move(operations), summary);
    for (Operation& operation : toolbox.operations()) {
      if (is_first && tick_reads && !operation.reason && operation.impact == Impact::read) TRY(toolbox.tick(operation));
    }
    summary.api = TRY(toolbox.save());
    return summary;
  }
};

constexpr Tool actions[]{tool<ImportApiDocument>()};

}  // namespace

std::span<const Tool> import_actions() { return actions; }

}  // namespace portico::api
