#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/projects/records/entity.hpp"

// Measured values are exact decimals, which is all that `Money` means here.
namespace portico::projects {

enum class GoalStatus : std::uint8_t { active, achieved, missed, dropped };
constexpr auto choices(GoalStatus) { return std::array{"active"sv, "achieved"sv, "missed"sv, "dropped"sv}; }

struct Goal : Entity {
  using Base = Entity;
  std::string title;
  std::optional<Id> owner_id;
  std::string period;
  GoalStatus status = GoalStatus::active;
  Money start_value;
  std::optional<Money> target_value;
  std::optional<Money> current_value;
  std::optional<Id> kpi_id;
  std::optional<Money> progress_percent;

  static constexpr std::string_view table = "goal";
  static constexpr Field fields[]{field<&Goal::title>("title", "", {.required = true, .min = 1, .max = 200}),
                                  field<&Goal::owner_id>("ownerId", "", {.filter = true}),
                                  field<&Goal::period>("period", "Such as 2027-Q1.", {.filter = true}),
                                  field<&Goal::status>("status", "", {.filter = true}),
                                  field<&Goal::start_value>("startValue", ""),
                                  field<&Goal::target_value>("targetValue", ""),
                                  field<&Goal::current_value>("currentValue", ""),
                                  field<&Goal::kpi_id>("kpiId", "Supplies currentValue.", {.filter = true}),
                                  computed<&Goal::progress_percent>("progressPercent")};
  static constexpr Layout layout{.columns = {"ownerId", "period", "status", "kpiId"}, .headings = {"title"}};

  [[nodiscard]] Result<> check(Workspace& workspace, const Goal* before);
  void present(Workspace& workspace, Detail detail);
};

struct Reading {
  Date date;
  Money value;

  static constexpr Field fields[]{computed<&Reading::date>("date"), computed<&Reading::value>("value")};
};

enum class Direction : std::uint8_t { up, down };
constexpr auto choices(Direction) { return std::array{"up"sv, "down"sv}; }

struct Kpi : Entity {
  using Base = Entity;
  std::string name;
  std::string unit;
  Direction direction = Direction::up;
  std::optional<Money> target;
  std::optional<Reading> latest;
  std::optional<bool> on_target;

  static constexpr std::string_view table = "kpi";
  static constexpr Field fields[]{field<&Kpi::name>("name", "", {.required = true, .min = 1, .max = 200}),
                                  field<&Kpi::unit>("unit", ""),
                                  field<&Kpi::direction>("direction", "Which way is better."),
                                  field<&Kpi::target>("target", ""),
                                  computed<&Kpi::latest>("latest"),
                                  computed<&Kpi::on_target>("onTarget")};
  static constexpr Layout layout{.headings = {"name"}};

  void present(Workspace& workspace, Detail detail);
};

// Apart from its KPI, so that listing those reads no history.
struct KpiValue : Entity {
  using Base = Entity;
  Id kpi_id = 0;
  Date date;
  Money value;

  static constexpr std::string_view table = "kpi_value";
  static constexpr Field fields[]{computed<&KpiValue::kpi_id>("kpiId"), computed<&KpiValue::date>("date"),
                                  computed<&KpiValue::value>("value")};
  static constexpr Layout layout{.columns = {"kpiId", "date"}};
};

// Adds or replaces the day's value, and passes the latest on to the KPI's goals. Returns the value that it replaced.
[[nodiscard]] Result<std::optional<Money>> record_value(Workspace& workspace, Kpi& kpi, Reading reading);

struct KpiHistory : Kpi {
  using Base = Kpi;
  // The latest in the range, oldest first.
  std::vector<Reading> values;
  std::int64_t total_values = 0;

  static constexpr Field fields[]{computed<&KpiHistory::values>("values"),
                                  computed<&KpiHistory::total_values>("totalValues")};
};

[[nodiscard]] Result<KpiHistory> history_of(Workspace& workspace, Id kpi_id, std::optional<Date> from,
                                            std::optional<Date> to);

}  // namespace portico::projects
