// Tools that exist only in the test builds, to reach what no product tool does on demand.
#include "worker/tools/pack.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <ranges>

#include "shared/store/table.hpp"
#include "tests/fixture_pack/door_tools.hpp"
#include "tests/fixture_pack/fixtures.hpp"
#include "tests/host_suite/suite.hpp"
#include "worker/app/app.hpp"

namespace portico::testing {
namespace {

struct Note : Record {
  using Base = Record;
  std::string text;

  static constexpr std::string_view table = "test_note";
  static constexpr Field fields[]{computed<&Note::text>("text")};
};

Result<Note> add_note(Store& store, std::string text) { return Table<Note>(store).add({.text = std::move(text)}); }

struct ListNotes {
  static constexpr About about{"test_notes", "List the notes.", "test", Effect::read};

  static Result<RawJson> run(Call& call) {
    JsonWriter out;
    out.begin_object().key("items").begin_array();
    for (const auto& note : Table<Note>(call.store).list()) out.value(note.text);
    return out.end_array().end_object().take_json();
  }
};

enum class Then : std::uint8_t { succeed, fail, trap };
constexpr auto choices(Then) { return std::array{"succeed"sv, "fail"sv, "trap"sv}; }

struct WriteThen {
  std::string note;
  Then then = Then::succeed;

  static constexpr About about{"test_write_then", "Write a note, then end as told.", "test", Effect::create};
  static constexpr Field fields[]{field<&WriteThen::note>("note", "The text.", {.required = true}),
                                  field<&WriteThen::then>("then", "How to end.")};

  Result<Note> run(Call& call) const {
    auto written = add_note(call.store, note);
    if (then == Then::trap) std::abort();
    if (then == Then::fail) return fail(Code::conflict, "failed as told");
    return written;
  }
};

constexpr JobKind note_job{"test_note", [](Context& context, const Job& job, const Resumption&) -> Result<JobOutcome> {
                             TRY(add_note(context.store, job.payload));
                             return JobDone{};
                           }};

struct ScheduleNote {
  std::string note;
  std::int64_t in_ms = 0;

  static constexpr About about{"test_schedule_note", "Write a note later.", "test", Effect::create};
  static constexpr Field fields[]{field<&ScheduleNote::note>("note", "The text.", {.required = true}),
                                  field<&ScheduleNote::in_ms>("inMs", "When.", {.min = 0, .max = 1'000'000'000})};

  Result<RawJson> run(Call& call) const {
    schedule(call.store, note_job, call.store.now() + Duration(in_ms), note);
    return RawJson{"{}"};
  }
};

struct Relay {
  std::string url;
  std::string method = "GET";
  std::int64_t timeout_ms = 10'000;

  static constexpr About about{"test_relay", "Note a URL, then call it.", "test", Effect::create, true};
  static constexpr Field fields[]{
      field<&Relay::url>("url", "Whom to call.", {.required = true}),
      field<&Relay::method>("method", "The HTTP method."),
      field<&Relay::timeout_ms>("timeoutMs", "When to give up.", {.min = 1, .max = 60'000})};

  static std::string_view delivery_of(const OutboundReply& reply) {
    return std::array{"answered"sv, "unknown"sv, "not_available"sv}[std::to_underlying(reply.delivery)];
  }

  // Only for what may have changed something outside.
  static void record(Context& context, const Resumption& resumption) {
    if (resumption.state != "GET")
      std::ignore = add_note(context.store, concat(delivery_of(resumption.replies.front())));
  }

  Result<ToolOutcome> run(Call& call) const {
    if (call.resumption == nullptr) {
      TRY(add_note(call.store, url));
      return Fetch{{{.method = method, .url = url, .timeout = Duration(timeout_ms)}}, method};
    }
    const OutboundReply& reply = call.resumption->replies.front();
    JsonWriter out;
    out.begin_object().member("delivery", delivery_of(reply)).optional_member("problem", reply.problem);
    if (reply.delivery == Delivery::answered)
      out.member("status", reply.response.status).member("body", reply.response.body);
    return out.end_object().take_json();
  }
};

#ifdef __wasm__
std::size_t memory_bytes() { return __builtin_wasm_memory_size(0) * 65'536; }
#else
std::size_t memory_bytes() { return 0; }
#endif

struct Memory {
  static constexpr About about{"test_memory", "The size of the wasm memory.", "test", Effect::read};
  static Result<RawJson> run(Call&) { return RawJson{concat(R"({"bytes":)", memory_bytes(), '}')}; }
};

struct SearchMemory {
  std::string backwards;

  static constexpr About about{"test_search_memory", "Whether a text is in the wasm memory.", "test", Effect::read};
  static constexpr Field fields[]{field<&SearchMemory::backwards>("backwards", "So that the request does not count.")};

  Result<RawJson> run(Call&) const {
    // All but the null pointer's byte.
    const std::string_view memory(std::bit_cast<const char*>(std::uintptr_t{1}), std::max(memory_bytes(), 1UZ) - 1);
    return RawJson{std::ranges::search(memory, backwards | std::views::reverse).empty() ? "false" : "true"};
  }
};

struct StoreSuite {
  static constexpr About about{"test_store_suite", "Run the store tests on this host.", "test", Effect::create};

  static Result<RawJson> run(Call& call) {
    const auto [failed, cases, output] = run_host_suite(call.store.host());
    JsonWriter out;
    return out.begin_object()
        .member("failed", failed)
        .member("cases", cases)
        .member("output", output)
        .end_object()
        .take_json();
  }
};

constexpr Tool tools[]{tool<ListNotes>(), tool<WriteThen>(),    tool<ScheduleNote>(), tool<Relay>(),
                       tool<Memory>(),    tool<SearchMemory>(), tool<StoreSuite>()};

}  // namespace
}  // namespace portico::testing

std::vector<const portico::Pack*> portico::linked_packs() {
  static const Pack fixtures{
      .name = "fixtures",
      .toolsets = {{Door::integration, testing::tools}, {Door::integration, testing::conformance_tools()}},
      .jobs = {&testing::note_job}};
  auto packs = product_packs();
  packs.push_back(&fixtures);
  packs.push_back(&testing::door_fixtures());
  return packs;
}
