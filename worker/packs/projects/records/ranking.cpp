#include "worker/packs/projects/records/ranking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "shared/text/ascii.hpp"
#include "shared/text/terms.hpp"
#include "worker/packs/projects/records/sheet.hpp"
#include "worker/packs/projects/records/words.hpp"

namespace portico::projects {
namespace {

constexpr std::size_t most_terms = 8;
constexpr float saturation = 1.2F;
constexpr float length_effect = 0.75F;
// In percent of the word itself.
constexpr float worth_within_a_word = 70;
constexpr float worth_of_a_guess = 80;
constexpr std::size_t shortest_guessed = 4;
constexpr std::size_t shortest_compound = 8;
// Each costs two more passes.
constexpr int most_split_compounds = 2;

// How a record holds one term.
struct Holding {
  enum Pass : std::uint8_t { whole, by_start, by_end };

  std::array<std::uint8_t, 3> worths{};
  std::uint8_t weight = 0;

  // A compound's two parts add up.
  [[nodiscard]] float fit() const {
    const float guessed = std::min<float>(worth_of_a_guess, worths[by_start] + worths[by_end]);
    return std::max<float>(worths[whole], guessed) / 100;
  }
};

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
    holdings_.resize(blocks_.size() * TermBlock::slots);
    scores_.resize(holdings_.size());
  }

  void add(const std::string& term) {
    collect(Holding::whole, Words::letters_for(term),
            [&term](std::string_view found) { return found == term ? 100 : worth_within_a_word; });
    if (term.size() >= shortest_guessed && !is_digits(term)) {
      if (holders_.empty()) {
        guess(term, &kinship);
      } else if (term.size() >= shortest_compound && split_compounds_++ < most_split_compounds) {
        guess(term, &share_as_part);
      }
    }
    ++terms_;
    if (holders_.empty()) return;

    float holders = 0;
    for (const auto number : holders_) holders += holdings_[number].fit();
    // With the 1, a word counts even where all of a few records have it.
    const float rarity = 1 + std::log(1 + (records_ - holders + 0.5F) / (holders + 0.5F));
    total_rarity_ += rarity;
    ++found_terms_;
    for (const auto number : holders_) {
      const auto length = static_cast<float>(blocks_[number / TermBlock::slots]->length(number % TermBlock::slots));
      const Holding holding = std::exchange(holdings_[number], {});
      const float weight = holding.weight;
      const float damping = saturation * (1 - length_effect + length_effect * length * records_ / total_length_);
      scores_[number] += rarity * holding.fit() * weight / (weight + damping);
    }
    holders_.clear();
  }

  // A word that no record has counts as one of the usual rarity.
  [[nodiscard]] float score(std::size_t number) const {
    return scores_[number] == 0 ? 0 : scores_[number] / total_rarity_ * found_terms_ / terms_;
  }

 private:
  // A slip leaves a word's start or its end as it was, and so does being part of a compound.
  void guess(std::string_view term, float (*share_of)(std::string_view, std::string_view)) {
    const std::size_t kept = term.size() < 7 ? 2 : 3;
    const auto start = term.substr(0, kept);
    const auto worth = [&](std::string_view found) { return worth_of_a_guess * share_of(term, found); };
    collect(Holding::by_start, concat(' ', start), worth);
    collect(Holding::by_end, concat(term.substr(term.size() - kept), ' '),
            [&](std::string_view found) { return found.starts_with(start) ? 0 : worth(found); });
  }

  void collect(Holding::Pass pass, std::string_view letters, const std::function<float(std::string_view)>& worth_of) {
    std::size_t first = 0;
    const std::function add_holders = [&](const TermBlock::Term& term) {
      const auto worth = static_cast<std::uint8_t>(worth_of(term.letters));
      for (std::size_t at = 0; worth > 0 && at < term.size(); ++at) {
        Holding& holding = holdings_[first + term.slot(at)];
        if (holding.weight == 0) holders_.push_back(first + term.slot(at));
        holding.weight = std::max(holding.weight, static_cast<std::uint8_t>(term.weight(at)));
        holding.worths[pass] = std::max(holding.worths[pass], worth);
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
  float terms_ = 0;
  float found_terms_ = 0;
  float total_rarity_ = 0;
  int split_compounds_ = 0;
  std::vector<float> scores_;
  // For the term in hand.
  std::vector<Holding> holdings_;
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
