#include "worker/audit/log.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico {
namespace {

// Whoever reads a log sees what is still waiting, too.
template <class Row>
consteval Tool log_tool(std::string_view name, std::string_view summary) {
  Tool made = list_tool<Row>(name, "logs:read", summary);
  made.run = [](Call& call, JsonView arguments) {
    call.audit.flush();
    return detail::list_records<Row>(call, arguments);
  };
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
