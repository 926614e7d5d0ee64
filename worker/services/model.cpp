#include "worker/services/model.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/single.hpp"
#include "shared/text/ascii.hpp"
#include "worker/services/model_settings.hpp"
#include "worker/services/outside.hpp"
#include "worker/services/secrets.hpp"

namespace portico {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view service = "the model service";

void spend(Store& store, Spender spender, std::int64_t tokens) {
  auto spending = DailySpending::today(store);
  spending.total += tokens;
  if (spender == Spender::visitor) spending.by_visitors += tokens;
  save_single(store, spending);
}

Result<ModelRequest> reserve(const Context& context, Spender spender, std::string_view path, std::string body,
                             std::int64_t output_tokens) {
  Store& store = context.store;
  const auto settings = load_single<ModelSettings>(store);
  const auto spending = DailySpending::today(store);
  // No token is shorter than a byte, so the limit holds whatever the text and however many requests are under way.
  const std::int64_t tokens = std::ssize(body) + output_tokens;
  const bool is_over_share = spender == Spender::visitor &&
                             spending.by_visitors + tokens > settings->daily_tokens * settings->visitor_percent / 100;
  if (is_over_share || spending.total + tokens > settings->daily_tokens) {
    return fail_for(std::chrono::ceil<std::chrono::seconds>(spending.day + std::chrono::days(1) - store.now()),
                    "the model's daily token limit is reached; it starts again at midnight UTC");
  }
  const auto key =
      settings->sealed_key.empty() ? "" : TRY(open_secret(context, settings->purpose(), settings->sealed_key));
  spend(store, spender, tokens);
  auto request = json_request(concat(settings->base_url, path), key, std::move(body));
  request.timeout = spender == Spender::visitor ? 25s : 60s;
  request.most_response_bytes = 4'000'000;
  return ModelRequest{std::move(request), {spending.day, spender, tokens}};
}

LengthParameter length_parameter(const ModelSettings& settings) {
  const bool is_openai =
      settings.base_url.starts_with("https://api.openai.com/") || settings.base_url.contains(".azure.com/");
  return settings.length_parameter.value_or(is_openai ? LengthParameter::max_completion_tokens
                                                      : LengthParameter::max_tokens);
}

void write_message(JsonWriter& out, const ChatMessage& message) {
  out.begin_object().member("role", name_of(message.role)).member("content", message.content);
  out.optional_member("tool_call_id", message.tool_call_id);
  if (!message.tool_calls.empty()) {
    out.key("tool_calls").begin_array();
    for (const ModelToolCall& call : message.tool_calls) {
      out.begin_object().member("id", call.id).member("type", "function").key("function").begin_object();
      out.member("name", call.name).member("arguments", call.arguments).end_object().end_object();
    }
    out.end_array();
  }
  out.end_object();
}

Result<Json> read_reply(const OutboundReply& reply) {
  return read_json_reply(reply, service, "the base URL and the model's name");
}

// Base64 of little-endian floats, as asked for; or numbers, from a server that knows no other form.
std::vector<float> read_vector(JsonView embedding) {
  const auto bytes = from_base64(embedding.text().value_or("")).value_or("");
  std::vector<float> vector(bytes.size() / sizeof(float));
  if (!vector.empty()) std::memcpy(vector.data(), bytes.data(), vector.size() * sizeof(float));
  for (const JsonView number : embedding.items()) {
    vector.push_back(number.is_number() ? std::strtof(number.dump().c_str(), nullptr) : NAN);
  }
  if (!std::ranges::all_of(vector, [](float value) { return std::isfinite(value); })) vector.clear();
  return vector;
}

}  // namespace

DailySpending DailySpending::today(Store& store) {
  const auto day = std::chrono::floor<std::chrono::days>(store.now());
  const auto stored = load_single<DailySpending>(store);
  return stored->day == day ? *stored : DailySpending{day};
}

std::string chat_model(Store& store, Spender spender) {
  const auto settings = load_single<ModelSettings>(store);
  return spender == Spender::visitor && settings->visitor_percent == 0 ? "" : settings->chat_model;
}

std::string embedding_model(Store& store) { return load_single<ModelSettings>(store)->embedding_model; }

Result<ModelRequest> chat_request(const Context& context, Spender spender, const ChatPrompt& prompt) {
  const auto model = chat_model(context.store, spender);
  if (model.empty()) return fail(Code::conflict, "no chat model is set up; see update_model_settings");
  JsonWriter out;
  out.begin_object().member("model", model);
  out.member(name_of(length_parameter(*load_single<ModelSettings>(context.store))), prompt.most_output_tokens);
  if (prompt.json) out.key("response_format").raw(R"({"type":"json_object"})");
  out.key("messages").begin_array();
  for (const ChatMessage& message : prompt.messages) write_message(out, message);
  out.end_array();
  if (!prompt.tools.empty()) {
    out.key("tools").begin_array();
    for (const ModelTool& tool : prompt.tools) {
      out.begin_object().member("type", "function").key("function").begin_object().member("name", tool.name);
      out.member("description", tool.description).member("parameters", tool.input_schema).end_object().end_object();
    }
    out.end_array();
  }
  return reserve(context, spender, "/chat/completions", out.end_object().take(), prompt.most_output_tokens);
}

Result<ModelRequest> embeddings_request(const Context& context, std::span<const std::string> texts,
                                        std::int64_t dimensions) {
  const auto model = embedding_model(context.store);
  if (model.empty()) return fail(Code::conflict, "no embedding model is set up; see update_model_settings");
  JsonWriter out;
  out.begin_object().member("model", model).member("encoding_format", "base64").array_member("input", texts);
  if (dimensions > 0) out.member("dimensions", dimensions);
  return reserve(context, Spender::staff, "/embeddings", out.end_object().take(), 0);
}

std::int64_t settle_spending(Store& store, const TokenReservation& reservation, const OutboundReply& reply) {
  std::int64_t used = reply.delivery == Delivery::unknown ? reservation.tokens : 0;
  if (check_reply(reply, service)) {
    constexpr std::int64_t beyond_belief = 100'000'000;
    const auto told = read_reply(reply).value_or(Json())["usage"]["total_tokens"].integer().value_or(0);
    used = told > 0 && told < beyond_belief ? told : reservation.tokens;
  }
  if (DailySpending::today(store).day == reservation.day) spend(store, reservation.spender, used - reservation.tokens);
  return used;
}

Result<ChatMessage> read_chat(const OutboundReply& reply) {
  const auto json = TRY(read_reply(reply));
  const JsonView choice = json["choices"][0];
  if (choice["finish_reason"].text() == "length")
    return fail(Code::not_available, "the model's answer was cut off at its length limit");
  ChatMessage message{Speaker::assistant, std::string(trim(choice["message"]["content"].text().value_or("")))};
  for (const JsonView call : choice["message"]["tool_calls"].items()) {
    const JsonView arguments = call["function"]["arguments"];
    message.tool_calls.push_back(
        {std::string(call["id"].text().value_or(concat("call_", message.tool_calls.size()))),
         std::string(call["function"]["name"].text().value_or("")),
         arguments.is_object() ? arguments.dump() : std::string(arguments.text().value_or(""))});
  }
  if (message.content.empty() && message.tool_calls.empty())
    return fail(Code::not_available, "the model's answer is empty");
  return message;
}

Result<std::vector<std::vector<float>>> read_embeddings(const OutboundReply& reply, std::size_t count) {
  const auto json = TRY(read_reply(reply));
  std::vector<std::vector<float>> vectors(count);
  for (std::int64_t position = 0; const JsonView item : json["data"].items()) {
    const auto index = item["index"].integer().value_or(position++);
    if (index >= 0 && std::cmp_less(index, count))
      vectors[static_cast<std::size_t>(index)] = read_vector(item["embedding"]);
  }
  const auto is_amiss = [&](const auto& vector) { return vector.empty() || vector.size() != vectors.front().size(); };
  if (std::ranges::any_of(vectors, is_amiss))
    return fail(Code::not_available, service, " did not answer with one vector for each text");
  return vectors;
}

}  // namespace portico
