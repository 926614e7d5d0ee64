// The exports of wasm/abi.h.
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <sodium.h>

#include "shared/step.hpp"
#include "wasm/abi.h"
#include "wasm/edge/edge_host.hpp"
#include "wasm/edge/fields.hpp"
#include "worker/app/app.hpp"

namespace portico::edge {
namespace {

Resumption pull_resumption() {
  Resumption resumption{.state = pull_bytes(), .replies = std::vector<OutboundReply>(pull_number())};
  for (OutboundReply& reply : resumption.replies) {
    reply = {
        .delivery = pull_flag() ? Delivery::answered : Delivery::unknown,
        .response = {.status = static_cast<int>(pull_number()), .headers = pull_header_lines(), .body = pull_bytes()},
        .problem = pull_bytes(),
    };
  }
  return resumption;
}

Step pull_step() {
  Step step;
  step.request.method = pull_bytes();
  step.request.path = pull_bytes();
  step.request.query = pull_bytes();
  step.request.headers = pull_header_lines();
  step.request.client_address = pull_bytes();
  step.request.body = pull_bytes();
  step.more_body = pull_flag();
  step.resumption = pull_resumption();
  return step;
}

Loan begin(abi::Outcome kind) {
  Loan loan;
  loan.number(std::to_underlying(kind));
  return loan;
}

Loan describe(const HttpResponse& response) {
  Loan loan = begin(abi::Outcome::respond);
  loan.number(static_cast<std::size_t>(response.status)).pairs(response.headers).bytes(response.body);
  return loan;
}

Loan describe(const ReadBody& read) {
  Loan loan = begin(abi::Outcome::read_body);
  loan.bytes(read.state).number(read.bytes);
  return loan;
}

Loan describe(const Fetch& fetch) {
  Loan loan = begin(abi::Outcome::fetch);
  loan.bytes(fetch.state).number(fetch.requests.size());
  for (const OutboundRequest& request : fetch.requests) {
    loan.bytes(request.method).bytes(request.url).pairs(request.headers).bytes(request.body);
    loan.number(static_cast<std::size_t>(request.timeout.count())).number(request.most_response_bytes);
  }
  return loan;
}

class Instance {
 public:
  void start() {
    std::string tenant = pull_bytes();
    std::string base_url = pull_bytes();
    NamedValues variables = pull_pairs();
    app_ = std::make_unique<App>(host_, std::move(tenant), std::move(base_url), variables, packs_);
    // The app has kept only its tenant's share of the secrets.
    for (auto& [name, value] : variables) sodium_memzero(value.data(), value.size());
  }

  const abi::Word* step() { return lend(app_->step(pull_step())); }

  const abi::Word* wake() {
    if (std::optional<Fetch> fetch = app_->wake(pull_resumption())) return lend(*std::move(fetch));
    loan_ = begin(abi::Outcome::idle);
    return loan_.words();
  }

  void retire() { app_->retire(); }

 private:
  const abi::Word* lend(StepOutcome outcome) {
    lent_ = std::move(outcome);
    loan_ = std::visit([](const auto& lent) { return describe(lent); }, lent_);
    return loan_.words();
  }

  EdgeHost host_;
  std::vector<const Pack*> packs_ = linked_packs();
  std::unique_ptr<App> app_;
  StepOutcome lent_;
  Loan loan_;
};

Instance& instance() {
  static Instance only;
  return only;
}

}  // namespace
}  // namespace portico::edge

std::uint32_t portico_abi_version() { return portico::abi::version; }
void portico_start() { portico::edge::instance().start(); }
const std::uint32_t* portico_step() { return portico::edge::instance().step(); }
const std::uint32_t* portico_wake() { return portico::edge::instance().wake(); }
void portico_retire() { portico::edge::instance().retire(); }
