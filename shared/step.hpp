#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "shared/http.hpp"
#include "shared/time.hpp"

// A request is served in steps. A step never waits: it ends with the answer, or with what it needs next and its state
// as data. The host gets what is needed and calls again, perhaps on a new instance. State never leaves the host.
namespace portico {

// The host follows no redirect, and gives up past either limit.
struct OutboundRequest {
  std::string method = "GET";
  std::string url;
  NamedValues headers;
  std::string body;
  Duration timeout = std::chrono::seconds(10);
  std::size_t most_response_bytes = 1'000'000;
};

enum class Delivery : std::uint8_t {
  answered,
  // No whole answer came back. The request may have taken effect.
  unknown,
  // This host makes no outside calls. Nothing was sent.
  not_available,
};

struct OutboundReply {
  Delivery delivery = Delivery::not_available;
  HttpResponse response;
  // Why there is no answer.
  std::string problem;
};

// What the previous step left for this one. Both are empty in the first step.
struct Resumption {
  std::string state;
  // One for each request of the previous step's Fetch, in order.
  std::vector<OutboundReply> replies;
};

struct Step {
  // The same in every step but for its body. That is the whole body if it is small, nothing if it is not, and after
  // a ReadBody the bytes that were read. After a Fetch it is what it was before.
  HttpRequest request;
  // Whether the body goes on past `request.body`.
  bool more_body = false;
  Resumption resumption;
};

// Asks for the next `bytes` of the body. The host passes exactly that many, unless the body ends first.
struct ReadBody {
  std::size_t bytes = 0;
  std::string state;
};

// Asks for one or more outside calls, which may run at the same time.
struct Fetch {
  std::vector<OutboundRequest> requests;
  std::string state;
};

using StepOutcome = std::variant<HttpResponse, ReadBody, Fetch>;

}  // namespace portico
