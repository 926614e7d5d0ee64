#include "worker/packs/projects/invoices/receipt.hpp"

#include <utility>

#include "worker/audit/log.hpp"
#include "worker/packs/projects/amounts.hpp"
#include "worker/packs/projects/files/file.hpp"
#include "worker/packs/projects/records/patch.hpp"

namespace portico::projects {
namespace {

// The amount that the caller has not given follows from the others.
Result<> balance(Receipt& receipt, JsonView arguments) {
  const auto gave = [&](std::string_view name) { return is_given(arguments, entity_schema<Receipt>.field(name)); };
  TRY(check_range(receipt.net_cents, "netCents"));
  TRY(check_range(receipt.vat_cents, "vatCents"));
  TRY(check_range(receipt.gross_cents, "grossCents"));
  if (!gave("grossCents")) {
    receipt.gross_cents = receipt.net_cents + receipt.vat_cents;
  } else if (!gave("netCents")) {
    receipt.net_cents = receipt.gross_cents - receipt.vat_cents;
  } else if (!gave("vatCents")) {
    receipt.vat_cents = receipt.gross_cents - receipt.net_cents;
  }
  return {};
}

}  // namespace

Result<Receipt> Receipt::load(Workspace& workspace, Id id, std::string_view argument) {
  auto receipt = TRY(Entities<Receipt>(workspace).load(id, argument));
  if (receipt.is_deleted) return no_such_record(argument, table, id);
  return receipt;
}

Result<Receipt> Receipt::upload(Workspace& workspace, JsonView arguments) {
  TRY(check_known(workspace, arguments));
  auto name = TRY(from_json<ReceiptFile>(arguments, {.ignore_unknown = true})).name;
  auto receipt = TRY(from_json<Receipt>(other_than(type_of<ReceiptFile>, arguments)));
  TRY(balance(receipt, arguments));
  receipt.currency = workspace.profile().currency;
  StoredFile file{.is_receipt = true};
  file.name = std::move(name);
  receipt.file_id = TRY(store_file(workspace, std::move(file), *workspace.call->upload)).id;
  return Entities<Receipt>(workspace).add(std::move(receipt));
}

Result<Receipt> Receipt::update(Workspace& workspace, JsonView arguments) {
  TRY(load(workspace, TRY(RecordUpdate::read(arguments)).id));
  auto receipt = TRY(load_patched<Receipt>(workspace, arguments));
  TRY(balance(receipt, arguments));
  return Entities<Receipt>(workspace).add(std::move(receipt));
}

Result<> Receipt::hide(Workspace& workspace) {
  is_deleted = true;
  workspace.context.audit.name_subject({concat(table, ' ', id), concat("deleted; its file ", file_id, " is kept")});
  return Entities<Receipt>(workspace).put(*this);
}

Result<> Receipt::check(Workspace& workspace, const Receipt*) {
  if (!date) date = workspace.today();
  TRY(check_year(date, "date"));
  TRY(check_year(paid_at, "paidAt"));
  if (gross_cents != net_cents + vat_cents) {
    return fail(Code::invalid, "grossCents: must be netCents plus vatCents, which is ", net_cents + vat_cents);
  }
  if (Sum{net_cents} * vat_cents < 0) return fail(Code::invalid, "vatCents: must have the same sign as netCents");
  return {};
}

}  // namespace portico::projects
