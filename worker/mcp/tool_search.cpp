#include "worker/mcp/tool_search.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "shared/text/terms.hpp"
#include "shared/text/utf8.hpp"
#include "worker/mcp/vocabulary.hpp"

namespace portico::mcp {
namespace {

// A word counts for more in a name than in a description, and a rare one for more than a common one.
constexpr float name_weight = 3;
constexpr float synonym_share = 0.8F;
constexpr float period_share = 0.4F;
// Among the tools for one subject, these decide: how much of its name a request covers, whether it has its verb,
// and else what a question or a statement is likely to want.
constexpr float whole_name_bonus = 0.5F;
constexpr float verb_factor = 1.7F;
constexpr float question_factor = 1.4F;
constexpr float unasked_deletion_factor = 0.7F;
constexpr std::size_t searched_summary_bytes = 400;

struct Candidate {
  explicit Candidate(const Offer* of)
      : offer(of), summary(terms_of(utf8_prefix(of->tool->about.summary, searched_summary_bytes))) {
    for (auto& term : terms_of(of->tool->about.name))
      (is_plain_verb(term) ? verbs : subject).push_back(std::move(term));
    std::erase_if(summary, is_plain_verb);
  }

  [[nodiscard]] float fit(const Meaning& meaning) const {
    float best = 0;
    for (const auto& term : meaning) {
      const float weight = std::ranges::contains(subject, term)   ? name_weight
                           : std::ranges::contains(summary, term) ? 1
                                                                  : 0;
      best = std::max(best, term == meaning.front() ? weight : weight * synonym_share);
    }
    return best;
  }

  [[nodiscard]] float rank(const Meaning& asked, bool for_question) const {
    // Puts a tool that has only the verb after all that have the subject.
    constexpr float least_score = 0.01F;
    const auto is_asked = [&asked](const auto& term) { return std::ranges::contains(asked, term); };
    const float covered = static_cast<float>(std::ranges::count_if(subject, is_asked)) /
                          static_cast<float>(std::max<std::size_t>(subject.size(), 1));
    const float base = score * (1 + whole_name_bonus * covered);
    const Effect effect = offer->tool->about.effect;
    const bool has_verb = std::ranges::any_of(verbs, is_asked);
    if (for_question && effect == Effect::read) return base * (has_verb ? verb_factor : 1) * question_factor;
    if (has_verb) return std::max(base * verb_factor, least_score);
    return effect == Effect::remove ? base * unasked_deletion_factor : base;
  }

  const Offer* offer;
  // Together, the terms of its name.
  std::vector<std::string> verbs;
  std::vector<std::string> subject;
  std::vector<std::string> summary;
  float score = 0;
};

void weigh(std::vector<Candidate>& candidates, const Meaning& meaning) {
  const auto having = std::ranges::count_if(candidates, [&](const Candidate& it) { return it.fit(meaning) > 0; });
  if (having == 0) return;
  const float rarity = std::log(1 + static_cast<float>(candidates.size()) / static_cast<float>(having));
  const float share = std::ranges::any_of(meaning, is_period) ? period_share : 1;
  for (Candidate& candidate : candidates) candidate.score += share * rarity * candidate.fit(meaning);
}

}  // namespace

std::vector<const Offer*> search_tools(std::span<const Offer* const> offers, std::string_view request) {
  std::vector<Candidate> candidates(offers.begin(), offers.end());
  Meaning asked;
  for (const auto& term : telling_terms_of(request)) {
    for (const Meaning& meaning : meanings_of(term)) {
      weigh(candidates, meaning);
      asked.append_range(meaning);
    }
  }

  const bool for_question = is_question(request);
  std::multimap<float, const Offer*, std::greater<>> ranking;
  for (const Candidate& candidate : candidates) {
    const bool is_named = candidate.offer->tool->about.name == trim(request);
    const float score = is_named ? INFINITY : candidate.rank(asked, for_question);
    if (score > 0) ranking.emplace(score, candidate.offer);
  }
  std::vector<const Offer*> found;
  for (const auto& [score, offer] : ranking) found.push_back(offer);
  return found;
}

}  // namespace portico::mcp
