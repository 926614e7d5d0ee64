#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "worker/packs/projects/records/condition.hpp"
#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

struct Hit {
  Id id;
  // From 0 to 1: how much of the query the record has.
  float score;
};

// The records that best fit a query's first eight telling words, by BM25. A word also counts, for less, as part of a
// longer one, and a compound by its parts. One that no record has is replaced by those that are spelt much like it.
[[nodiscard]] std::vector<Hit> rank_by_words(const Workspace& workspace, const EntitySchema& schema,
                                             std::string_view query, const Conditions& conditions, std::size_t limit);

// Sorts them, the newer first among equals, and keeps `limit`.
void keep_best(std::vector<Hit>& hits, std::size_t limit);

}  // namespace portico::projects
