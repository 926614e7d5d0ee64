#include "worker/audit/digest.hpp"
#include "worker/audit/log.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico {
namespace {

template <class Row>
Page<Row> search(Store& store, RecordListing& listing, const LogSieve& sieve) {
  const Table<Row> table(store);
  const auto newest = table.list({.before = listing.next_query().before, .limit = 1, .reverse = true});
  if (newest.empty()) return {};
  const Id oldest = table.list({.limit = 1}).front().id;
  Page<Row> page;
  for (Id last = newest.front().id; last >= oldest; last = last_in_block_of(last) - digest_rows) {
    for (const Id id : sieve.candidates_up_to(last)) {
      auto row = table.get(id);
      if (!row || !listing.pass(id, &*row)) continue;
      if (page.items.size() == listing.limit()) {
        page.next_cursor = concat(page.items.back().id);
        return page;
      }
      page.items.push_back(*std::move(row));
    }
  }
  return page;
}

template <class Row>
Result<ToolOutcome> list_log(Call& call, JsonView arguments) {
  // Whoever reads a log sees what is still waiting, too.
  call.audit.flush();
  Row wanted{};
  auto listing = TRY(RecordListing::read(arguments, schema_of<Row>, &wanted));
  const LogSieve sieve(call.store, schema_of<Row>, arguments, &wanted);
  if (!sieve.has_filters()) return detail::list_records<Row>(call, arguments);
  return to_json(search<Row>(call.store, listing, sieve));
}

template <class Row>
consteval Tool log_tool(std::string_view name, std::string_view summary) {
  Tool made = list_tool<Row>(name, "logs:read", summary);
  made.run = &list_log<Row>;
  return made;
}

struct GetSecurityEvent {
  Reference reference;

  static constexpr About about{.name = "get_security_event",
                               .summary = "Find the security-log row that a refusal refers to.",
                               .scope = "logs:read",
                               .effect = Effect::read};
  static constexpr Field fields[]{
      field<&GetSecurityEvent::reference>("reference", "As in the refusal, such as SEC-17.", {.required = true})};

  Result<SecurityEvent> run(Call& call) const {
    const auto text = upper_case(reference.text);
    const auto id =
        parse_integer(std::string_view(text).substr(text.starts_with(reference_prefix) ? reference_prefix.size() : 0));
    if (!id) return fail(Code::invalid, "reference: must be like SEC-17");
    call.audit.flush();
    return load_record<SecurityEvent>(call, *id, "reference");
  }
};

constexpr Tool actions[]{
    log_tool<AuditEntry>("list_audit_entries", "List who called which tool and how it ended, newest first."),
    log_tool<SecurityEvent>("list_security_events", "List refusals with their reason and door, newest first."),
    tool<GetSecurityEvent>(),
};

}  // namespace

std::span<const Tool> log_actions() { return actions; }

}  // namespace portico
