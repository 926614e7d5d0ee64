#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/projects/model_call.hpp"
#include "worker/packs/projects/search/search.hpp"

namespace portico::projects {

enum class Basis : std::uint8_t { similar_tasks, project_median, organization_median, none };
constexpr auto choices(Basis) {
  return std::array{"similar_tasks"sv, "project_median"sv, "organization_median"sv, "none"sv};
}

enum class Certainty : std::uint8_t { low, medium, high };
constexpr auto choices(Certainty) { return std::array{"low"sv, "medium"sv, "high"sv}; }

struct Precedent : Match {
  using Base = Match;
  std::string title;
  std::int64_t actual_minutes = 0;

  static constexpr Field fields[]{computed<&Precedent::title>("title"),
                                  computed<&Precedent::actual_minutes>("actualMinutes")};
};

struct Estimate {
  RawJson minutes{"null"};
  std::optional<std::int64_t> lowest_minutes;
  std::optional<std::int64_t> highest_minutes;
  std::optional<Certainty> confidence;
  std::optional<std::string> reason;
  SearchMethod method = SearchMethod::lexical;
  Basis basis = Basis::none;
  std::int64_t sample_size = 0;
  std::vector<Precedent> similar_tasks;
  bool ai_generated = true;
  std::string label{ai_label};

  static constexpr Field fields[]{computed<&Estimate::minutes>("estimateMinutes"),
                                  computed<&Estimate::lowest_minutes>("lowestMinutes"),
                                  computed<&Estimate::highest_minutes>("highestMinutes"),
                                  computed<&Estimate::confidence>("confidence"),
                                  computed<&Estimate::reason>("reason"),
                                  computed<&Estimate::method>("method"),
                                  computed<&Estimate::basis>("basis"),
                                  computed<&Estimate::sample_size>("sampleSize"),
                                  computed<&Estimate::similar_tasks>("similarTasks"),
                                  computed<&Estimate::ai_generated>("aiGenerated"),
                                  computed<&Estimate::label>("label")};
};

// From the time that finished tasks took, other than `task_id`.
[[nodiscard]] Estimate estimate_effort(Workspace& workspace, const Search& search, std::optional<Id> task_id,
                                       std::optional<Id> project_id);

}  // namespace portico::projects
