#include "worker/mcp/tool_search.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "shared/text/terms.hpp"
#include "shared/text/utf8.hpp"
#include "worker/mcp/vocabulary.hpp"

namespace portico::mcp {
namespace {

// A word counts for more in a name than in a description, and a rare one for more than a common one.
constexpr float name_weight = 3;
constexpr float synonym_share = 0.8F;
// For a name that the request covers whole.
constexpr float whole_name_bonus = 0.5F;
// Questions have no verb that says so, and a read is the harmless guess.
constexpr float read_bonus = 0.15F;
constexpr std::size_t searched_summary_bytes = 400;

struct Candidate {
  const Offer* offer;
  std::vector<std::string> name;
  std::vector<std::string> summary;
  float score = 0;

  [[nodiscard]] float fit(const Meaning& meaning) const {
    float best = 0;
    for (const auto& term : meaning) {
      const float weight = std::ranges::contains(name, term)      ? name_weight
                           : std::ranges::contains(summary, term) ? 1
                                                                  : 0;
      best = std::max(best, term == meaning.front() ? weight : weight * synonym_share);
    }
    return best;
  }

  [[nodiscard]] float bonus(const Meaning& asked) const {
    const auto covered =
        std::ranges::count_if(name, [&](const auto& term) { return std::ranges::contains(asked, term); });
    return whole_name_bonus * static_cast<float>(covered) / static_cast<float>(name.size()) +
           (offer->tool->about.effect == Effect::read ? read_bonus : 0);
  }
};

void weigh(std::vector<Candidate>& candidates, const Meaning& meaning) {
  const auto having = std::ranges::count_if(candidates, [&](const Candidate& it) { return it.fit(meaning) > 0; });
  if (having == 0) return;
  const float rarity = std::log(1 + static_cast<float>(candidates.size()) / static_cast<float>(having));
  for (Candidate& candidate : candidates) candidate.score += rarity * candidate.fit(meaning);
}

}  // namespace

std::vector<const Offer*> search_tools(std::span<const Offer* const> offers, std::string_view request) {
  std::vector<Candidate> candidates;
  for (const Offer* offer : offers) {
    const About& about = offer->tool->about;
    candidates.push_back({offer, terms_of(about.name), terms_of(utf8_prefix(about.summary, searched_summary_bytes))});
  }
  Meaning asked;
  for (const auto& term : telling_terms_of(request)) {
    for (const Meaning& meaning : meanings_of(term)) {
      weigh(candidates, meaning);
      asked.append_range(meaning);
    }
  }

  std::multimap<float, const Offer*, std::greater<>> ranking;
  for (const Candidate& candidate : candidates) {
    const bool is_named = candidate.offer->tool->about.name == trim(request);
    const float score = is_named ? INFINITY : candidate.score * (1 + candidate.bonus(asked));
    if (score > 0) ranking.emplace(score, candidate.offer);
  }
  std::vector<const Offer*> found;
  for (const auto& [score, offer] : ranking) found.push_back(offer);
  return found;
}

}  // namespace portico::mcp
