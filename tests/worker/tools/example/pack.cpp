#include "tests/worker/tools/example/pack.hpp"

#include "worker/tools/record_tools.hpp"

namespace portico::loans {
namespace {

struct Loan : Record {
  using Base = Record;
  Id organization_id = 0;
  std::string device;
  Date due;

  static constexpr std::string_view table = "loan";
  static constexpr Field fields[]{computed<&Loan::organization_id>("organizationId"), computed<&Loan::device>("device"),
                                  computed<&Loan::due>("due")};
  static constexpr Index indexes[]{{.fields = {"organizationId", "device"}, .unique = true}};
};

struct BorrowDevice {
  std::string device;
  std::int64_t days = 7;

  static constexpr About about{.name = "borrow_device",
                               .summary = "Borrow one of the office's devices. Fails if someone has it.",
                               .scope = "write",
                               .effect = Effect::create,
                               .role = Role::member};
  static constexpr Field fields[]{
      field<&BorrowDevice::device>("device", "Its label.", {.required = true, .min = 1, .max = 80}),
      field<&BorrowDevice::days>("days", "For how long.", {.min = 1, .max = 30})};

  Result<Loan> run(Call& call) const {
    const Table<Loan> loans(call.store);
    const Id organization = call.caller.standing->organization_id;
    if (loans.find("organizationId", organization, device)) {
      return fail(Code::conflict, "device: is lent out; choose another");
    }
    const Date today = std::chrono::floor<std::chrono::days>(call.store.now());
    return loans.add({.organization_id = organization, .device = device, .due = today + std::chrono::days(days)});
  }
};

constexpr Tool tools[]{tool<BorrowDevice>()};

}  // namespace

const Pack& loans_pack() {
  static const Pack pack{.name = "loans", .toolsets = {{Door::projects, tools}}};
  return pack;
}

}  // namespace portico::loans
