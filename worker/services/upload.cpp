#include "worker/services/upload.hpp"

#include <utility>

#include "shared/bytes.hpp"
#include "worker/services/body.hpp"

namespace portico {
namespace {

constexpr std::chrono::hours patience(1);

Result<JobOutcome> sweep(Context& context, const Job&, const Resumption&) {
  const auto now = context.store.now();
  if (Spool::sweep(context.store.host(), now - patience)) return JobAgain{now + patience};
  return JobDone{};
}

std::unique_ptr<Spool> open_spool(Host& host, std::string_view state) {
  if (state.empty()) return std::make_unique<Spool>(host);
  ByteReader in(state);
  return std::make_unique<Spool>(host, Spool::Position{std::string(in.text()), static_cast<std::size_t>(in.number())});
}

}  // namespace

const JobKind sweep_spools{"sweep_spools", &sweep};

Result<std::variant<std::unique_ptr<Spool>, ReadBody>> receive_upload(Store& store, const Step& step,
                                                                      std::size_t most_bytes) {
  auto spool = open_spool(store.host(), step.resumption.state);
  TRY(check_body_size(step.request, spool->size() + step.request.body.size(), most_bytes));
  if (!spool->is_whole()) return fail(Code::conflict, "the upload took more than an hour; send the file again");
  // From here on, an interruption can leave blocks behind.
  if (step.more_body && !step.request.body.empty() && spool->size() == 0) {
    schedule_once(store, sweep_spools, store.now() + patience);
    store.commit();
  }
  spool->append(step.request.body);
  if (!step.more_body) return spool;
  const auto [name, blocks] = spool->set_aside();
  return ReadBody{Spool::block_bytes, ByteWriter().text(name).number(blocks).take()};
}

}  // namespace portico
