#include "tests/fixture_pack/fixtures.hpp"

namespace portico::testing {
namespace {

constexpr About fixture(std::string_view name) { return {name, "A conformance fixture.", "test", Effect::read}; }

struct SimpleText {
  static constexpr About about = fixture("test_simple_text");
  static Result<ContentBlocks> run(Call&) { return ContentBlocks{{R"([{"type":"text","text":"Plain text."}])"}}; }
};

struct ErrorHandling {
  static constexpr About about = fixture("test_error_handling");
  static Result<RawJson> run(Call&) { return fail(Code::invalid, "this tool always fails"); }
};

struct Logging : SimpleText {
  using Base = SimpleText;
  static constexpr About about = fixture("test_logging_tool");
};

struct StreamingElicitation : SimpleText {
  using Base = SimpleText;
  static constexpr About about = fixture("test_streaming_elicitation");
};

constexpr Tool tools[]{tool<SimpleText>(), tool<ErrorHandling>(), tool<Logging>(), tool<StreamingElicitation>()};

}  // namespace

std::span<const Tool> conformance_tools() { return tools; }

}  // namespace portico::testing
