#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "shared/store/record.hpp"
#include "worker/access/caller.hpp"
#include "worker/jobs/job.hpp"
#include "worker/tools/door.hpp"

// Neither log holds arguments, results or secrets.
namespace portico {

struct Tool;

inline constexpr Rules log_filter{.access = Access::computed, .filter = true};

struct LogRow : Record {
  using Base = Record;
  Door door = Door::console;
  std::string actor;
  std::string support;
  std::string client;
  std::string address;
  std::string tool;
  // How many equal events the row stands for.
  std::int64_t count = 1;

  static constexpr bool newest_first = true;
  static constexpr Field fields[]{field<&LogRow::door>("door", "Only at this door.", log_filter),
                                  field<&LogRow::actor>("actor", "Only this actor.", log_filter),
                                  field<&LogRow::support>("support", "Only by this support account.", log_filter),
                                  field<&LogRow::client>("client", "Only through this key or app.", log_filter),
                                  computed<&LogRow::address>("address"),
                                  field<&LogRow::tool>("tool", "Only this tool.", log_filter),
                                  computed<&LogRow::count>("count")};

  [[nodiscard]] static LogRow of(Door door, const Actor& actor, std::string_view tool) {
    return {{}, door, actor.name, actor.support, actor.client, actor.address, std::string(tool)};
  }
};

enum class ActorType : std::uint8_t { mcp, console };
constexpr auto choices(ActorType) { return std::array{"mcp"sv, "console"sv}; }

// `waiting`: the call has sent an outside request or asked its user, and a later row tells how it ended.
enum class CallOutcome : std::uint8_t { ok, failed, waiting };
constexpr auto choices(CallOutcome) { return std::array{"ok"sv, "failed"sv, "waiting"sv}; }

struct AuditEntry : LogRow {
  using Base = LogRow;
  ActorType actor_type = ActorType::console;
  CallOutcome outcome = CallOutcome::ok;
  // The record concerned, such as `invoice 17`, and what became of it; where the tool tells.
  std::optional<std::string> subject;
  std::optional<std::string> change;

  static constexpr std::string_view table = "audit_entry";
  static constexpr std::chrono::days retention{400};
  static constexpr Field fields[]{
      field<&AuditEntry::actor_type>("actorType", "Only this kind of actor.", log_filter),
      field<&AuditEntry::outcome>("outcome", "Only this outcome.", log_filter),
      field<&AuditEntry::subject>("subject", "Only about this record, such as invoice 17.", log_filter),
      computed<&AuditEntry::change>("change")};
};

struct SecurityEvent : LogRow {
  using Base = LogRow;
  std::string reason;
  std::string message;
  // Names the counted row that repeats add to.
  std::string bucket;

  static constexpr std::string_view table = "security_event";
  static constexpr std::chrono::days retention{90};
  static constexpr Field fields[]{field<&SecurityEvent::reason>("reason", "Only this reason.", log_filter),
                                  computed<&SecurityEvent::message>("message"),
                                  secret<&SecurityEvent::bucket>("bucket")};
  static constexpr Index indexes[]{{.fields = {"bucket"}, .unique = true}};
};

// A refusal's reference is this, followed by its event's id.
inline constexpr std::string_view reference_prefix = "SEC-";

[[nodiscard]] std::span<const Tool> log_actions();

}  // namespace portico
