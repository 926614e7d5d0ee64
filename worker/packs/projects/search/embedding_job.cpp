#include "worker/packs/projects/search/embedding_job.hpp"

#include <algorithm>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "worker/identity/organization.hpp"
#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/knowledge/records.hpp"
#include "worker/packs/projects/search/vectors.hpp"
#include "worker/packs/projects/tasks/task.hpp"
#include "worker/services/model_settings.hpp"
#include "worker/services/outside.hpp"

namespace portico::projects {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t largest_batch = 32;
constexpr std::int64_t wanted_dimensions = sizeof(CompactVector);

constexpr std::pair<Module, const EntitySchema*> sources[]{{knowledge_module, &entity_schema<KbItem>},
                                                           {tasks_module, &entity_schema<Task>}};

// The job's payload.
struct Pace {
  std::int64_t batch_size = largest_batch;
  // In a row.
  std::int64_t failures = 0;
  // After a failure a trial comes first, which tells a fault of the service from one of the texts.
  bool needs_trial = false;

  static constexpr Field fields[]{computed<&Pace::batch_size>("batchSize"), computed<&Pace::failures>("failures"),
                                  computed<&Pace::needs_trial>("needsTrial")};
};

// The requests under way: one batch of records, or a trial, which has none.
struct Errand {
  std::string model;
  std::vector<TokenReservation> reservations;
  Id organization_id = 0;
  std::int64_t source = 0;
  std::vector<Id> ids;
  std::vector<std::int64_t> fingerprints;

  static constexpr Field fields[]{computed<&Errand::model>("model"),
                                  computed<&Errand::reservations>("reservations"),
                                  computed<&Errand::organization_id>("organizationId"),
                                  computed<&Errand::source>("source"),
                                  computed<&Errand::ids>("ids"),
                                  computed<&Errand::fingerprints>("fingerprints")};

  [[nodiscard]] const EntitySchema& schema() const { return *sources[source].second; }
};

// Empty for a record that is gone.
std::string text_of(Workspace& workspace, const EntitySchema& schema, Id id) {
  const auto object = schema.make();
  return UntypedEntities(workspace, schema).get(id, object.get()) ? text_to_embed(schema, object.get()) : "";
}

std::int64_t fingerprint_of(std::string_view text) { return static_cast<std::int64_t>(fingerprint(text)); }

bool is_refusal(const OutboundReply& reply) {
  const int status = reply.response.status;
  return reply.delivery == Delivery::answered && (status == 400 || status == 413 || status == 422);
}

class Embedding {
 public:
  Embedding(Context& context, const Job& job)
      : context_(context),
        store_(context.store),
        model_(Space::configured_model(store_)),
        space_(Space::current(store_)),
        pace_(unpack<Pace>(job.payload).value_or(Pace{})) {}

  Result<JobOutcome> send() {
    auto errand = model_.empty() ? std::nullopt : next_batch();
    if (!errand) return JobDone{};
    // The other half of the day's tokens is left for searches, drafts and briefings.
    const auto spending = DailySpending::today(store_);
    if (2 * spending.total >= load_single<ModelSettings>(store_)->daily_tokens) return again(tomorrow());

    auto outcome = space_ && !pace_.needs_trial ? ask_for_batch(*errand) : ask_for_trial();
    if (outcome || outcome.error().code != Code::too_often) return outcome;
    store_.roll_back();
    return again(shrink_batch() ? store_.now() + 1s : tomorrow());
  }

  JobOutcome receive(const Resumption& resumption) {
    const auto errand = unpack<Errand>(resumption.state).value_or(Errand{});
    const auto& replies = resumption.replies;
    for (std::size_t at = 0; at < errand.reservations.size(); ++at) {
      settle_spending(store_, errand.reservations[at], replies[at]);
    }
    if (errand.model != model_) return again(store_.now());
    return errand.ids.empty() ? take_trial(replies.front(), replies.back()) : take_batch(errand, replies.front());
  }

 private:
  std::optional<Errand> next_batch() const {
    for (std::int64_t source = 0; const auto& [module, schema] : sources) {
      for (const auto all = Table<Organization>(store_).all_cached(); const Organization& organization : *all) {
        const Workspace workspace(context_, organization.id);
        if (!workspace.has_module(module.name)) continue;
        auto ids =
            Vectors(workspace, *schema).missing(space_ ? *space_ : Space{}, static_cast<std::size_t>(pace_.batch_size));
        if (!ids.empty()) return Errand{model_, {}, organization.id, source, std::move(ids)};
      }
      ++source;
    }
    return std::nullopt;
  }

  Result<JobOutcome> ask(Errand errand, std::span<const std::string> texts,
                         std::initializer_list<std::int64_t> dimensions) const {
    Fetch fetch;
    for (const auto each : dimensions) {
      auto [request, reservation] = TRY(embeddings_request(context_, texts, each));
      fetch.requests.push_back(std::move(request));
      errand.reservations.push_back(reservation);
    }
    fetch.state = pack(errand);
    return fetch;
  }

  // Some models heed `dimensions`, some ignore it and some refuse it.
  Result<JobOutcome> ask_for_trial() const {
    return ask({model_}, std::array{std::string("The tide comes in twice a day.")}, {wanted_dimensions, 0});
  }

  Result<JobOutcome> ask_for_batch(Errand errand) const {
    Workspace workspace(context_, errand.organization_id);
    std::vector<std::string> texts;
    for (const Id id : errand.ids) {
      errand.fingerprints.push_back(fingerprint_of(texts.emplace_back(text_of(workspace, errand.schema(), id))));
    }
    return ask(std::move(errand), texts, {space_->dimensions});
  }

  JobOutcome take_trial(const OutboundReply& with_dimensions, const OutboundReply& without) {
    const bool refuses_dimensions = is_refusal(with_dimensions);
    const OutboundReply& reply = refuses_dimensions ? without : with_dimensions;
    const auto embeddings = read_embeddings(reply, 1);
    if (!embeddings) return after_failure(reply, embeddings.error());
    Space space{model_, refuses_dimensions ? 0 : wanted_dimensions, std::ssize(embeddings->front())};
    const auto vectors = space.read(reply, 1);
    if (!vectors) return after_failure(reply, vectors.error());
    space.unrelated.assign_range(vectors->front());
    save_single(store_, space);
    pace_.needs_trial = false;
    return again(store_.now());
  }

  JobOutcome take_batch(const Errand& errand, const OutboundReply& reply) {
    auto vectors = space_->read(reply, errand.ids.size());
    // The service has just passed a trial, so it is this text that it will not take. Its words still find it.
    if (is_refusal(reply) && errand.ids.size() == 1 && pace_.failures > 0) vectors = std::vector<CompactVector>(1);
    if (!vectors) {
      pace_.batch_size = std::ssize(errand.ids);
      shrink_batch();
      return after_failure(reply, vectors.error(), is_refusal(reply));
    }
    Workspace workspace(context_, errand.organization_id);
    for (std::size_t at = 0; at < errand.ids.size(); ++at) {
      const Id id = errand.ids[at];
      const bool is_unchanged = fingerprint_of(text_of(workspace, errand.schema(), id)) == errand.fingerprints[at];
      if (is_unchanged) Vectors(workspace, errand.schema()).put(*space_, id, (*vectors)[at]);
    }
    pace_ = {std::min(2 * pace_.batch_size, largest_batch)};
    return again(store_.now() + 1s);
  }

  JobOutcome after_failure(const OutboundReply& reply, const Error& error, bool at_once = false) {
    store_.host().log("could not embed: " + error.message);
    const auto pause = at_once ? 1s : 1min * (1 << std::min<std::int64_t>(pace_.failures, 6));
    ++pace_.failures;
    pace_.needs_trial = true;
    return again(std::max<Instant>(store_.now() + pause, retry_time(reply, store_.now()).value_or(Instant())));
  }

  // False if it is down to one.
  bool shrink_batch() { return std::exchange(pace_.batch_size, (pace_.batch_size + 1) / 2) > 1; }
  [[nodiscard]] Instant tomorrow() const { return DailySpending::today(store_).day + std::chrono::days(1); }
  [[nodiscard]] JobOutcome again(Instant due) const { return JobAgain{due, pack(pace_)}; }

  Context& context_;
  Store& store_;
  std::string model_;
  std::shared_ptr<const Space> space_;
  Pace pace_;
};

Result<JobOutcome> run(Context& context, const Job& job, const Resumption& resumption) {
  Embedding embedding(context, job);
  if (resumption.replies.empty()) return embedding.send();
  return embedding.receive(resumption);
}

}  // namespace

const JobKind embedding_job{embedding_job_name, &run};

// A short wait lets a burst of changes share a batch.
void start_embedding(Store& store) { schedule_once(store, embedding_job, store.now() + 5s); }

void embed_if_changed(Workspace& workspace, const EntitySchema& schema, Id id, const void* object, const void* before) {
  if (before && text_to_embed(schema, before) == text_to_embed(schema, object)) return;
  if (before) erase_vector(workspace, schema, id);
  if (!embedding_model(workspace.store).empty()) start_embedding(workspace.store);
}

void erase_vector(Workspace& workspace, const EntitySchema& schema, Id id) { Vectors(workspace, schema).erase(id); }

}  // namespace portico::projects
