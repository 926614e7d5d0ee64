#include "tests/fixture_pack/fixtures.hpp"

namespace portico::testing {
namespace {

struct Fixture {
  static constexpr About about{"fixture", "A conformance fixture.", "test", Effect::read};
};

// Some of the suite's names are longer than a declaration allows.
template <class T>
consteval Tool named(std::string_view name) {
  Tool made = tool<T>();
  made.about.name = name;
  return made;
}

constexpr std::string_view text = R"({"type":"text","text":"Plain text."})";
// One transparent pixel, and a sound of no samples.
constexpr std::string_view image = R"({"type":"image","mimeType":"image/gif",)"
                                   R"("data":"R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"})";
constexpr std::string_view audio = R"({"type":"audio","mimeType":"audio/wav",)"
                                   R"("data":"UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQAAAAA="})";
constexpr std::string_view resource =
    R"({"type":"resource","resource":{"uri":"test://embedded","mimeType":"text/plain","text":"Embedded."}})";

template <const std::string_view&... blocks>
struct Shows : Fixture {
  using Base = Fixture;
  static Result<ContentBlocks> run(Call&) {
    return ContentBlocks{{concat('[', join(std::array{blocks...}, ","), ']')}};
  }
};

struct Fails : Fixture {
  using Base = Fixture;
  static Result<RawJson> run(Call&) { return fail(Code::invalid, "this tool always fails"); }
};

struct NameForm {
  std::string name;

  static constexpr Field fields[]{field<&NameForm::name>("name", "Your name.")};
};

Question user_name() { return form_question("user_name", "What is your name?", type_of<NameForm>); }
Question client_roots() { return {"client_roots", "roots/list", {"{}"}, "roots"}; }
Question greeting() {
  return {"greeting",
          "sampling/createMessage",
          {R"({"maxTokens":50,"messages":[{"role":"user","content":{"type":"text","text":"Greet me."}}]})"},
          "sampling"};
}

// Asks until all are answered at once, and returns the answers.
template <Question (*... questions)()>
struct Asks : Fixture {
  using Base = Fixture;
  static Result<ToolOutcome> run(Call& call) {
    const JsonView responses = call.dialogue.responses;
    if ((responses[questions().key].is_object() && ...)) return RawJson{responses.dump()};
    return Ask{{questions()...}};
  }
};

// Counts its rounds in the request's state.
template <std::size_t rounds>
struct Remembers : Fixture {
  using Base = Fixture;
  static Result<ToolOutcome> run(Call& call) {
    if (call.dialogue.state.size() == rounds) return RawJson{R"("state-ok")"};
    return Ask{{user_name()}, call.dialogue.state + '+'};
  }
};

struct AsksWhatItMay : Fixture {
  using Base = Fixture;
  static Result<ToolOutcome> run(Call& call) {
    return Ask{{user_name().suits(call.dialogue) ? user_name() : greeting()}};
  }
};

constexpr Tool tools[]{
    named<Shows<text>>("test_simple_text"),
    named<Shows<text>>("test_logging_tool"),
    named<Shows<image>>("test_image_content"),
    named<Shows<audio>>("test_audio_content"),
    named<Shows<resource>>("test_embedded_resource"),
    named<Shows<text, image, resource>>("test_multiple_content_types"),
    named<Fails>("test_error_handling"),
    named<Asks<user_name>>("test_streaming_elicitation"),
    named<Asks<greeting>>("test_missing_capability"),
    named<Asks<user_name>>("test_input_required_result_elicitation"),
    named<Asks<greeting>>("test_input_required_result_sampling"),
    named<Asks<client_roots>>("test_input_required_result_list_roots"),
    named<Asks<user_name, greeting, client_roots>>("test_input_required_result_multiple_inputs"),
    named<Remembers<1>>("test_input_required_result_request_state"),
    named<Remembers<1>>("test_input_required_result_tampered_state"),
    named<Remembers<2>>("test_input_required_result_multi_round"),
    named<AsksWhatItMay>("test_input_required_result_capabilities"),
};

}  // namespace

std::span<const Tool> conformance_tools() { return tools; }

}  // namespace portico::testing
