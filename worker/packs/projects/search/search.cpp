#include "worker/packs/projects/search/search.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "shared/text/utf8.hpp"
#include "worker/packs/projects/model_call.hpp"
#include "worker/packs/projects/records/entities.hpp"
#include "worker/packs/projects/search/embedding_job.hpp"
#include "worker/packs/projects/search/per_record.hpp"
#include "worker/packs/projects/search/vectors.hpp"

namespace portico::projects {
namespace {

constexpr std::size_t most_word_hits = 200;
constexpr float least_closeness = 0.2F;

std::int64_t percent(float share) { return std::lround(100 * share); }

// How close each record is to a query. Models differ in the cosine that they give unrelated texts, from about 0 to 0.8.
// So 0 is the mean over the records, steadied by a text that is known to be unrelated, and 1 is the same meaning.
class Closeness {
 public:
  Closeness(const Workspace& workspace, const EntitySchema& schema, const Space& space, const CompactVector& query)
      : cosines_(workspace, schema) {
    CompactVector unrelated{};
    std::memcpy(unrelated.data(), space.unrelated.data(), std::min(space.unrelated.size(), unrelated.size()));
    float count = 8;
    float sum = count * cosine(query, unrelated);
    Vectors(workspace, schema).for_each(space, [&](Id id, const CompactVector& vector) {
      sum += cosines_[id].emplace(cosine(query, vector));
      ++count;
    });
    usual_ = std::min(sum / count, 0.99F);
  }

  // Empty for a record without a vector.
  [[nodiscard]] std::optional<float> of(Id id) const {
    return cosines_[id].transform(
        [this](float value) { return std::clamp((value - usual_) / (1 - usual_), 0.0F, 1.0F); });
  }

 private:
  PerRecord<std::optional<float>> cosines_;
  float usual_ = 0;
};

std::optional<Closeness> closeness_from_reply(Workspace& workspace, const EntitySchema& schema) {
  const auto answered = model_reply(workspace);
  if (!answered) return std::nullopt;
  const auto space = Space::current(workspace.store);
  const auto vectors = space && space->name() == answered->note ? space->read(answered->reply, 1)
                                                                : fail(Code::conflict, "it has just been changed");
  if (vectors) return Closeness(workspace, schema, *space, vectors->front());
  do_without_model(workspace, vectors.error().message);
  return std::nullopt;
}

Matches blend(Workspace& workspace, const EntitySchema& schema, const Conditions& conditions,
              std::span<const Hit> word_hits, const Closeness& closeness, std::size_t limit) {
  PerRecord<float> by_words(workspace, schema);
  for (const auto& [id, score] : word_hits) by_words[id] = score;

  std::vector<Hit> hits;
  std::size_t waiting = 0;
  Sheet(workspace, schema).find(conditions, [&](Id id) {
    const auto by_meaning = closeness.of(id);
    if (!by_meaning) ++waiting;
    // Either can carry a record alone. One without a vector is taken to be as close as its words are.
    const float doubt = (1 - by_words[id]) * (1 - by_meaning.value_or(by_words[id]));
    if (by_words[id] > 0 || by_meaning >= least_closeness) hits.push_back({id, 1 - doubt});
    return true;
  });
  if (waiting > 0) {
    workspace.warnings.push_back(concat("records that are not embedded yet, and were searched by words: ", waiting));
    start_embedding(workspace.store);
  }
  keep_best(hits, limit);
  Matches matches{SearchMethod::semantic};
  for (const auto& [id, score] : hits) {
    matches.best.push_back({id, percent(score), percent(by_words[id]), closeness.of(id).transform(percent)});
  }
  return matches;
}

}  // namespace

std::optional<Fetch> Search::prepare(Workspace& workspace) const {
  if (model_reply(workspace) || embedding_model(workspace.store).empty()) return std::nullopt;
  const auto space = Space::current(workspace.store);
  if (!space) {
    do_without_model(workspace, "it has not embedded anything yet");
    start_embedding(workspace.store);
    return std::nullopt;
  }
  const std::array texts{std::string(utf8_prefix(meaning, most_embedded_bytes))};
  return call_model(workspace, embeddings_request(workspace.context, texts, space->dimensions), space->name());
}

Matches Search::run(Workspace& workspace, const Conditions& conditions, std::int64_t limit) const {
  const auto most = static_cast<std::size_t>(limit);
  const UntypedEntities entities(workspace, schema);
  const auto closeness = closeness_from_reply(workspace, schema);
  const auto hits = entities.rank(words, conditions, closeness ? std::max(most, most_word_hits) : most);
  if (closeness) return blend(workspace, schema, entities.visible(conditions), hits, *closeness, most);
  Matches matches;
  for (const auto& [id, score] : hits) matches.best.push_back({id, percent(score)});
  return matches;
}

}  // namespace portico::projects
