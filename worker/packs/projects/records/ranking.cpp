#include "worker/packs/projects/records/ranking.hpp"

#include <algorithm>
#include <cmath>

#include "shared/text/ascii.hpp"
#include "shared/text/terms.hpp"
#include "worker/packs/projects/records/sheet.hpp"
#include "worker/packs/projects/records/words.hpp"

namespace portico::projects {
namespace {

constexpr std::size_t most_terms = 8;
constexpr float saturation = 1.2F;
constexpr float length_effect = 0.75F;
constexpr float worth_of_a_part = 0.5F;
constexpr float least_likeness = 0.42F;
constexpr std::size_t shortest_guessed = 4;

// Records go by their number within the organisation.
class Ranking {
 public:
  Ranking(const Words& words, std::size_t last_number) {
    for (std::size_t number = 0; number <= last_number / TermBlock::slots; ++number) {
      const auto& block = blocks_.emplace_back(words.block(number));
      for (std::size_t slot = 0; block && slot < TermBlock::slots; ++slot) {
        const auto length = block->length(slot);
        total_length_ += static_cast<float>(length);
        records_ += length == 0 ? 0 : 1;
      }
    }
    weights_.resize(blocks_.size() * TermBlock::slots);
    scores_.resize(weights_.size());
  }

  void add(const std::string& term) {
    collect(Words::letters_for(term), [&term](std::string_view found) { return found == term ? 1 : worth_of_a_part; });
    if (holders_.empty() && term.size() >= shortest_guessed && !is_digits(term)) guess(term);

    const auto holders = static_cast<float>(holders_.size());
    const float rarity = std::log(1 + (records_ - holders + 0.5F) / (holders + 0.5F));
    if (!holders_.empty()) best_possible_ += rarity;
    for (const auto number : holders_) {
      const auto length = static_cast<float>(blocks_[number / TermBlock::slots]->length(number % TermBlock::slots));
      const float weight = std::exchange(weights_[number], 0.0F);
      const float damping = saturation * (1 - length_effect + length_effect * length * records_ / total_length_);
      scores_[number] += rarity * weight / (weight + damping);
    }
    holders_.clear();
  }

  [[nodiscard]] float score(std::size_t number) const {
    return scores_[number] == 0 ? 0 : scores_[number] / best_possible_;
  }

 private:
  // A slip leaves a word's start or its end as it was, and so does being part of a compound.
  void guess(const std::string& term) {
    const auto worth = [&term](std::string_view found) -> float {
      if (found.size() < shortest_guessed) return 0;
      if (term.contains(found)) return worth_of_a_part;
      const float alike = likeness(term, found);
      return alike < least_likeness ? 0 : alike;
    };
    collect(concat(' ', term.substr(0, 3)), worth);
    collect(concat(term.substr(term.size() - 3), ' '), worth);
  }

  void collect(std::string_view letters, const std::function<float(std::string_view)>& worth_of) {
    std::size_t first = 0;
    const std::function add_holders = [&](const TermBlock::Term& term) {
      const float worth = worth_of(term.letters);
      for (std::size_t at = 0; worth > 0 && at < term.size(); ++at) {
        float& weight = weights_[first + term.slot(at)];
        if (weight == 0) holders_.push_back(first + term.slot(at));
        weight = std::max(weight, worth * static_cast<float>(term.weight(at)));
      }
    };
    for (const auto& block : blocks_) {
      if (block) block->for_terms_with(letters, add_holders);
      first += TermBlock::slots;
    }
  }

  std::vector<std::shared_ptr<const TermBlock>> blocks_;
  float records_ = 0;
  float total_length_ = 0;
  float best_possible_ = 0;
  std::vector<float> scores_;
  // For the term in hand.
  std::vector<float> weights_;
  std::vector<std::size_t> holders_;
};

}  // namespace

void keep_best(std::vector<Hit>& hits, std::size_t limit) {
  const auto end = hits.begin() + static_cast<std::ptrdiff_t>(std::min(limit, hits.size()));
  std::partial_sort(hits.begin(), end, hits.end(),
                    [](const Hit& a, const Hit& b) { return a.score != b.score ? a.score > b.score : a.id > b.id; });
  hits.erase(end, hits.end());
}

std::vector<Hit> rank_by_words(const Workspace& workspace, const EntitySchema& schema, std::string_view query,
                               const Conditions& conditions, std::size_t limit) {
  const Sheet sheet(workspace, schema);
  const auto number_of = [&workspace](Id id) { return static_cast<std::size_t>(id - workspace.first_id()); };
  Ranking ranking(Words(workspace, schema), number_of(sheet.last_id()));
  auto terms = telling_terms_of(query);
  terms.resize(std::min(terms.size(), most_terms));
  for (const auto& term : terms) ranking.add(term);

  std::vector<Hit> hits;
  sheet.find(conditions, [&](Id id) {
    if (const float score = ranking.score(number_of(id)); score > 0) hits.push_back({id, score});
    return true;
  });
  keep_best(hits, limit);
  return hits;
}

}  // namespace portico::projects
