#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "shared/schema/field.hpp"
#include "shared/store/store.hpp"

namespace portico {

// OpenAI's reasoning models refuse the older name, and some other servers ignore the newer one.
enum class LengthParameter : std::uint8_t { max_tokens, max_completion_tokens };
constexpr auto choices(LengthParameter) { return std::array{"max_tokens"sv, "max_completion_tokens"sv}; }

struct ModelSettings {
  std::string base_url;
  std::string chat_model;
  std::string embedding_model;
  std::int64_t daily_tokens = 1'000'000;
  std::int64_t visitor_percent = 50;
  std::optional<LengthParameter> length_parameter;
  // Empty for a server that takes none.
  std::string sealed_key;

  static constexpr std::string_view key = "model";
  static constexpr Field fields[]{
      field<&ModelSettings::base_url>("baseUrl", "An OpenAI-compatible API, such as https://api.openai.com/v1."),
      field<&ModelSettings::chat_model>("chatModel", "For drafts, briefings and the widget's chat.", {.max = 200}),
      field<&ModelSettings::embedding_model>("embeddingModel", "For search by meaning.", {.max = 200}),
      field<&ModelSettings::daily_tokens>("dailyTokens", "The most tokens a day (UTC), in and out together.",
                                          {.min = 0, .max = 10'000'000'000}),
      field<&ModelSettings::visitor_percent>(
          "visitorPercent", "The share of them that the widget's chat may use. 0 switches the chat off.",
          {.min = 0, .max = 90}),
      field<&ModelSettings::length_parameter>(
          "lengthParameter",
          "How the API takes the limit on an answer. By default the newer name goes to OpenAI and Azure only."),
      secret<&ModelSettings::sealed_key>("sealedKey")};

  // The key opens only for the address that it was given for.
  [[nodiscard]] std::string purpose() const { return "model " + base_url; }
};

// A pack's job of this name is started afresh whenever the settings change.
inline constexpr std::string_view embedding_job_name = "embed_records";

// Tokens used or reserved.
struct DailySpending {
  Date day;
  std::int64_t total = 0;
  std::int64_t by_visitors = 0;

  static constexpr std::string_view key = "model_spending";
  static constexpr Field fields[]{computed<&DailySpending::day>("day"), computed<&DailySpending::total>("total"),
                                  computed<&DailySpending::by_visitors>("byVisitors")};

  [[nodiscard]] static DailySpending today(Store& store);
};

}  // namespace portico
