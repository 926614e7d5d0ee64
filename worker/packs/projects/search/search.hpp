#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/step.hpp"
#include "worker/packs/projects/records/condition.hpp"
#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

enum class SearchMethod : std::uint8_t { lexical, semantic };
constexpr auto choices(SearchMethod) { return std::array{"lexical"sv, "semantic"sv}; }

// How well a record fits, from 0 to 100: in all, and in a semantic search by each of the two.
struct Match {
  Id id = 0;
  std::int64_t score = 0;
  std::optional<std::int64_t> by_words;
  std::optional<std::int64_t> by_meaning;

  static constexpr Field fields[]{computed<&Match::id>("id"), computed<&Match::score>("score"),
                                  computed<&Match::by_words>("byWords"), computed<&Match::by_meaning>("byMeaning")};
};

struct Matches {
  SearchMethod method = SearchMethod::lexical;
  // The best first.
  std::vector<Match> best;
};

// By words, and where a model is configured also by meaning. The tool's `record` is `settle_model_call`.
struct Search {
  const EntitySchema& schema;
  std::string words;
  // The whole of what is sought.
  std::string meaning;

  // Empty once `run` can answer.
  [[nodiscard]] std::optional<Fetch> prepare(Workspace& workspace) const;
  [[nodiscard]] Matches run(Workspace& workspace, const Conditions& conditions, std::int64_t limit) const;
};

}  // namespace portico::projects
