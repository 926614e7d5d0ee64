#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

// One for each member and week. Managers may read everybody's.
struct WeeklyReview : Entity {
  using Base = Entity;
  Id member_id = 0;
  std::string week;
  Date monday;
  std::string wins;
  std::string problems;
  std::string next_steps;
  std::optional<std::int64_t> rating;

  static constexpr std::string_view table = "weekly_review";
  static constexpr Field fields[]{
      field<&WeeklyReview::member_id>("memberId", "", {.access = Access::computed, .filter = true}),
      computed<&WeeklyReview::week>("week"),
      computed<&WeeklyReview::monday>("monday"),
      computed<&WeeklyReview::wins>("wins"),
      computed<&WeeklyReview::problems>("problems"),
      computed<&WeeklyReview::next_steps>("nextSteps"),
      computed<&WeeklyReview::rating>("rating")};
  static constexpr Layout layout{
      .columns = {"memberId", "monday"}, .dated_by = "monday", .texts = {"wins", "problems", "nextSteps"}};
};

}  // namespace portico::projects
