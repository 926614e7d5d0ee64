#include <utility>

#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "worker/jobs/job.hpp"
#include "worker/services/model.hpp"
#include "worker/services/model_settings.hpp"
#include "worker/services/outside.hpp"
#include "worker/services/secrets.hpp"
#include "worker/tools/catalogue.hpp"
#include "worker/tools/tool.hpp"

namespace portico {
namespace {

struct ModelStatus : ModelSettings {
  using Base = ModelSettings;
  bool has_key = false;
  DailySpending spent;

  static constexpr Field fields[]{computed<&ModelStatus::has_key>("hasKey"), computed<&ModelStatus::spent>("spent")};
};

ModelStatus status(Store& store) {
  const auto settings = load_single<ModelSettings>(store);
  return {*settings, !settings->sealed_key.empty(), DailySpending::today(store)};
}

struct GetModelSettings {
  static constexpr About about{
      .name = "get_model_settings",
      .summary = "Read the language model's settings and today's spending. The key is never shown.",
      .scope = "services:read",
      .effect = Effect::read};

  static Result<ModelStatus> run(Call& call) { return status(call.store); }
};

struct ModelChange : ModelSettings {
  using Base = ModelSettings;
  std::optional<std::string> api_key;

  static constexpr Field fields[]{
      field<&ModelChange::api_key>("apiKey", "If the API takes one. A new baseUrl forgets the key of the old one.")};
};

Result<ToolOutcome> update_model_settings(Call& call, JsonView arguments) {
  const auto before = load_single<ModelSettings>(call.store);
  ModelChange change{*before};
  TRY(read_fields(arguments, type_of<ModelChange>.fields, &change));
  change.base_url = TRY(read_base_url(change.base_url, "baseUrl"));
  if (change.base_url != before->base_url) change.sealed_key.clear();
  if (change.api_key) {
    const auto key = TRY(read_api_key(*change.api_key, "apiKey"));
    change.sealed_key = TRY(seal_secret(call, change.purpose(), key));
  }
  save_single<ModelSettings>(call.store, change);
  if (const JobKind* embedding = call.catalogue.find_job(embedding_job_name)) {
    Table<Job>(call.store).erase_where("kind", embedding->name);
    schedule(call.store, *embedding, call.store.now());
  }
  return to_json(status(call.store));
}

struct DisconnectModel {
  static constexpr About about{.name = "disconnect_model",
                               .summary = "Forget the language model's address, key and settings.",
                               .scope = "services:write",
                               .effect = Effect::remove};

  static Result<ModelStatus> run(Call& call) {
    save_single(call.store, ModelSettings{});
    return status(call.store);
  }
};

struct TestModel {
  // The chat's request, if there is one, comes first.
  struct Trial {
    bool has_chat = false;
    std::vector<TokenReservation> reservations;

    static constexpr Field fields[]{computed<&Trial::has_chat>("hasChat"),
                                    computed<&Trial::reservations>("reservations")};
  };

  static constexpr About about{.name = "test_model",
                               .summary = "Send one short request to each configured model, and show what came back.",
                               .scope = "services:write",
                               .effect = Effect::update,
                               .open_world = true};

  static Result<ToolOutcome> run(Call& call) {
    if (call.resumption) return read(*call.resumption);
    const bool has_embeddings = !embedding_model(call.store).empty();
    Trial trial{.has_chat = !has_embeddings || !chat_model(call.store).empty()};
    Fetch fetch;
    const auto add = [&](ModelRequest made) {
      fetch.requests.push_back(std::move(made.request));
      trial.reservations.push_back(made.reservation);
    };
    if (trial.has_chat) add(TRY(chat_request(call, Spender::staff, {{{Speaker::user, "Answer with the word OK."}}})));
    if (has_embeddings) add(TRY(embeddings_request(call, std::array{std::string("test")})));
    fetch.state = pack(trial);
    return fetch;
  }

  static void record(Context& context, const Resumption& resumption) {
    const auto trial = unpack<Trial>(resumption.state).value_or(Trial{});
    for (std::size_t i = 0; i < std::min(trial.reservations.size(), resumption.replies.size()); ++i) {
      settle_spending(context.store, trial.reservations[i], resumption.replies[i]);
    }
  }

  static Result<ToolOutcome> read(const Resumption& resumption) {
    const bool has_chat = unpack<Trial>(resumption.state).value_or(Trial{}).has_chat;
    JsonWriter out;
    out.begin_object();
    if (has_chat) out.member("answer", TRY(read_chat(resumption.replies.front())).content);
    if (!has_chat || resumption.replies.size() > 1) {
      out.member("dimensions", TRY(read_embeddings(resumption.replies.back(), 1)).front().size());
    }
    return out.end_object().take_json();
  }
};

constexpr Tool actions[]{
    tool<GetModelSettings>(),
    {detail::checked({"update_model_settings", "Set up the language model. What is not given stays.", "services:write",
                      Effect::update}),
     [] { return parameters_of(type_of<ModelChange>); }, &update_model_settings},
    tool<DisconnectModel>(),
    tool<TestModel>(),
};

}  // namespace

std::span<const Tool> model_actions() { return actions; }

}  // namespace portico
