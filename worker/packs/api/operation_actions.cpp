// The console's actions on an API's operations.
#include <algorithm>
#include <utility>

#include "worker/packs/api/call/arguments.hpp"
#include "worker/packs/api/toolbox.hpp"

namespace portico::api {
namespace {

struct OperationPage {
  std::vector<Operation> items;
  std::int64_t total = 0;

  static constexpr Field fields[]{computed<&OperationPage::items>("items"), computed<&OperationPage::total>("total")};
};

struct ListApiOperations : AboutApi {
  using Base = AboutApi;
  std::string query;
  std::optional<std::string> tag;
  std::optional<bool> usable;
  std::optional<bool> ticked;
  std::optional<bool> outdated;
  std::optional<Impact> impact;
  std::optional<Change> change;
  std::int64_t limit = 50;
  std::int64_t offset = 0;

  static constexpr About about{.name = "list_api_operations",
                               .summary = "Page through an API's operations. One that cannot be a tool has a reason.",
                               .scope = setup_read,
                               .effect = Effect::read};
  static constexpr Field fields[]{
      field<&ListApiOperations::query>("query", "Words that are all in the method, path, summary or tool name.",
                                       {.max = 200}),
      field<&ListApiOperations::tag>("tag", "Only with this tag."),
      field<&ListApiOperations::usable>("usable", "Only those that can, or cannot, be tools."),
      field<&ListApiOperations::ticked>("ticked", "Only those that are, or are not, tools."),
      field<&ListApiOperations::outdated>("outdated", "Only tools that still follow an earlier document."),
      field<&ListApiOperations::impact>("effect", "Only with this effect."),
      field<&ListApiOperations::change>("change", "Only what the last document did this to."),
      field<&ListApiOperations::limit>("limit", "The page's size.", {.min = 1, .max = 1000}),
      field<&ListApiOperations::offset>("offset", "How many to skip.", {.min = 0})};

  Result<OperationPage> run(Call& call) const {
    Toolbox toolbox(call, TRY(api(call)));
    OperationPage page;
    for (Operation& operation : toolbox.operations()) {
      if (admits(operation) && page.total++ >= offset && std::ssize(page.items) < limit) {
        page.items.push_back(std::move(operation));
      }
    }
    return page;
  }

  [[nodiscard]] bool admits(const Operation& operation) const {
    const auto fits = [](const auto& wanted, const auto& actual) { return !wanted || *wanted == actual; };
    const auto text = lower_case(concat(operation.key, ' ', operation.summary, ' ', operation.tool_name));
    const auto is_in_text = [&text](std::string_view word) { return text.contains(lower_case(word)); };
    return fits(usable, operation.usable) && fits(ticked, operation.ticked) && fits(outdated, operation.outdated) &&
           fits(impact, operation.impact) && fits(change, operation.change) &&
           (!tag || std::ranges::contains(operation.tags, *tag)) && std::ranges::all_of(split(query, ' '), is_in_text);
  }
};

struct OperationDetails : Operation {
  using Base = Operation;
  std::optional<std::string> tool_description;
  std::optional<RawJson> input_schema;
  std::vector<Pinnable> arguments;

  static constexpr Field fields[]{computed<&OperationDetails::tool_description>("toolDescription"),
                                  computed<&OperationDetails::input_schema>("inputSchema"),
                                  computed<&OperationDetails::arguments>("arguments")};

  [[nodiscard]] static Result<OperationDetails> of(Toolbox& toolbox, const Operation& operation) {
    if (operation.reason) return OperationDetails{operation};
    auto definition = TRY(toolbox.define(operation));
    return OperationDetails{operation, std::move(definition.description), RawJson{std::move(definition.input_schema)},
                            pinnable_arguments(definition.recipe)};
  }
};

struct AboutOperation : AboutApi {
  using Base = AboutApi;
  std::string key;

  static constexpr Field fields[]{
      field<&AboutOperation::key>("operation", "Method and path, as in GET /orders/{id}.", {.required = true})};
};

struct GetApiOperation : AboutOperation {
  using Base = AboutOperation;

  static constexpr About about{
      .name = "get_api_operation",
      .summary = "Read one operation, with its tool's schema and the arguments that can be pinned.",
      .scope = setup_read,
      .effect = Effect::read};

  Result<OperationDetails> run(Call& call) const {
    Toolbox toolbox(call, TRY(api(call)));
    return OperationDetails::of(toolbox, *TRY(toolbox.find(key, "operation")));
  }
};

struct UpdateApiOperation : AboutOperation {
  using Base = AboutOperation;
  std::optional<bool> ticked;
  std::optional<std::string> tool_name;
  std::optional<Impact> impact;
  std::optional<std::string> description;
  bool use_document_description = false;
  std::optional<std::vector<Pin>> pins;
  std::optional<bool> allow_slashes;

  static constexpr About about{.name = "update_api_operation",
                               .summary =
                                   "Change how an operation is offered. What is not given stays. Its tool then follows "
                                   "the last document.",
                               .scope = setup_write,
                               .effect = Effect::update};
  static constexpr Field fields[]{
      field<&UpdateApiOperation::ticked>("ticked", "Whether it is a tool."),
      field<&UpdateApiOperation::tool_name>("toolName", "Integrations follow a new name.", {.max = 40}),
      field<&UpdateApiOperation::impact>("effect", "In place of what its method implies. Decides scope and right."),
      field<&UpdateApiOperation::description>("description", "In place of the document's.", {.min = 1, .max = 2000}),
      field<&UpdateApiOperation::use_document_description>("useDocumentDescription", "Go back to the document's."),
      field<&UpdateApiOperation::pins>("pins", "All of its pinned arguments. An empty list frees them.", {.max = 50}),
      field<&UpdateApiOperation::allow_slashes>("allowSlashes", "Path arguments may hold slashes, sent as %2F.")};

  Result<OperationDetails> run(Call& call) const {
    Toolbox toolbox(call, TRY(api(call)));
    Operation& operation = *TRY(toolbox.find(key, "operation"));
    if (ticked == false) toolbox.untick(operation);
    if (tool_name) TRY(toolbox.rename(operation, *tool_name));
    if (description || use_document_description) operation.description = description;
    operation.impact = impact.value_or(operation.impact);
    operation.pins = pins.value_or(operation.pins);
    operation.allow_slashes = allow_slashes.value_or(operation.allow_slashes);
    if (ticked.value_or(operation.ticked)) {
      TRY(toolbox.tick(operation));
    } else if (pins) {
      TRY(check_pins(TRY(toolbox.define(operation)).recipe, *pins));
    }
    TRY(toolbox.save());
    return OperationDetails::of(toolbox, operation);
  }
};

struct PickApiOperations : AboutApi {
  using Base = AboutApi;
  std::vector<std::string> keys;
  bool ticked = true;

  static constexpr About about{.name = "pick_api_operations",
                               .summary =
                                   "Make operations tools, which an integration can then name, or untick them. Ticking "
                                   "an outdated one again makes its tool follow the last document.",
                               .scope = setup_write,
                               .effect = Effect::update};
  static constexpr Field fields[]{
      field<&PickApiOperations::keys>("operations", "Each as in GET /orders/{id}.",
                                      {.required = true, .min = 1, .max = 2000}),
      field<&PickApiOperations::ticked>("ticked", "False takes their tools away, from every integration too.")};

  Result<OperationPage> run(Call& call) const {
    Toolbox toolbox(call, TRY(api(call)));
    std::vector<const Operation*> picked;
    for (const auto& key : keys) {
      Operation* operation = TRY(toolbox.find(key, "operations"));
      if (std::ranges::contains(picked, operation)) continue;
      picked.push_back(operation);
      if (ticked) {
        TRY(toolbox.tick(*operation));
      } else {
        toolbox.untick(*operation);
      }
    }
    TRY(toolbox.save());
    OperationPage page{.total = std::ssize(picked)};
    for (const Operation* operation : picked) page.items.push_back(*operation);
    return page;
  }
};

constexpr Tool actions[]{tool<ListApiOperations>(), tool<GetApiOperation>(), tool<UpdateApiOperation>(),
                         tool<PickApiOperations>()};

}  // namespace

std::span<const Tool> operation_actions() { return actions; }

}  // namespace portico::api
