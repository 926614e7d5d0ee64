#include "worker/packs/projects/invoices/states.hpp"

#include <algorithm>

#include "shared/schema/binary.hpp"
#include "shared/text/ascii.hpp"
#include "worker/packs/projects/invoices/correction.hpp"
#include "worker/packs/projects/invoices/sources.hpp"
#include "worker/packs/projects/records/entities.hpp"

namespace portico::projects {
namespace {

// The numbers of one year.
struct Series {
  std::int64_t last_number = 0;
  Date last_date;

  static constexpr Field fields[]{computed<&Series::last_number>("lastNumber"),
                                  computed<&Series::last_date>("lastDate")};
};

// Only a committed transaction keeps the number, so a failure leaves no gap.
Result<std::string> take_number(Workspace& workspace, Date issue_date) {
  constexpr std::size_t least_digits = 4;
  const int year(std::chrono::year_month_day(issue_date).year());
  const auto key = concat("workspace/", workspace.organization_id, "/invoice/series/", year);
  const auto series = workspace.store.cached(key, [](std::string&& bytes) { return unpack<Series>(bytes); });
  if (series && issue_date < series->last_date) {
    return fail(Code::conflict, "issueDate: must not be before ", to_text(series->last_date),
                ", the date of the year's latest invoice");
  }
  std::int64_t number = series ? series->last_number + 1 : 1;
  if (!series && Entities<Invoice>(workspace).ids({is_issued()}, 1).empty()) {
    number = workspace.profile().first_invoice_number;
  }
  workspace.store.put(key, pack(Series{number, issue_date}));
  const auto digits = concat(number);
  return concat("RE-", year, '-', std::string(least_digits - std::min(least_digits, digits.size()), '0'), digits);
}

// What §14 UStG asks for.
Result<> check_complete(const Invoice& invoice) {
  std::vector<std::string> missing;
  const auto need = [&missing](std::string_view text, std::string_view name) {
    if (trim(text).empty()) missing.emplace_back(name);
  };
  const bool is_reverse_charge = invoice.tax_mode == TaxMode::reverse_charge;
  need(invoice.seller.name, "seller.name");
  need(invoice.seller.address, "seller.address");
  if (is_reverse_charge) need(invoice.seller.vat_id, "seller.vatId");
  if (!is_reverse_charge) need(invoice.seller.vat_id + invoice.seller.tax_number, "seller.taxNumber or seller.vatId");
  const bool seller_lacks = !missing.empty();
  need(invoice.buyer.name, "buyer.name");
  need(invoice.buyer.address, "buyer.address");
  if (is_reverse_charge) need(invoice.buyer.vat_id, "buyer.vatId");
  if (!invoice.service_period) missing.emplace_back("servicePeriod");
  for (std::size_t at = 0; at < invoice.lines.size(); ++at) {
    need(invoice.lines[at].description, concat("lines[", at, "].description"));
    if (invoice.lines[at].quantity.minor == 0) missing.push_back(concat("lines[", at, "].quantity"));
  }
  if (missing.empty()) return {};
  return fail(Code::invalid, "the invoice lacks ", join(missing, ", "),
              seller_lacks ? "; an admin enters the seller in the console" : "");
}

}  // namespace

Result<> finalize(Workspace& workspace, Invoice& invoice) {
  if (invoice.number) {
    invoice.audit(workspace, "already issued as " + *invoice.number);
    return {};
  }
  const Invoice draft = invoice;
  const Date issue_date = draft.issue_date.value_or(workspace.today());
  invoice.issue_date = issue_date;
  invoice.seller = Seller::of(workspace.profile());
  TRY(invoice.check(workspace, &draft));
  TRY(check_complete(invoice));
  if (issue_date > workspace.today()) {
    return fail(Code::invalid, "issueDate: is in the future, and no later invoice could be dated before it");
  }
  if (!invoice.corrects_id) {
    if (workspace.profile().small_business && invoice.charges_vat()) {
      return fail(Code::conflict, "taxMode: a small business would owe any VAT that it shows; choose small_business");
    }
    if (!invoice.due_date) invoice.due_date = issue_date + std::chrono::days(workspace.profile().payment_term_days);
    invoice.remainder = invoice.vat_breakdown;
  }
  invoice.number = TRY(take_number(workspace, issue_date));
  invoice.settle();
  TRY(Entities<Invoice>(workspace).put(invoice));
  if (invoice.corrects_id) TRY(apply_correction(workspace, invoice));
  invoice.audit(workspace, concat("issued as ", *invoice.number,
                                  invoice.corrects_id ? concat(", correcting invoice ", *invoice.corrects_id) : ""));
  return {};
}

Result<> discard(Workspace& workspace, Invoice& invoice) {
  if (invoice.number) {
    return fail(Code::conflict, "status: ", *invoice.number,
                " is issued and stays; create_invoice_correction cancels it");
  }
  invoice.audit(workspace, "discarded");
  invoice.status = InvoiceStatus::discarded;
  TRY(release_sources(workspace, invoice));
  return Entities<Invoice>(workspace).put(invoice);
}

Result<> mark_sent(Workspace& workspace, Invoice& invoice, bool sent) {
  if (!invoice.number)
    return fail(Code::conflict, "status: the invoice is not issued; finalize_invoice issues a draft");
  invoice.audit(workspace, sent ? "marked as sent" : "marked as not sent");
  if (invoice.sent_at.has_value() == sent) return {};
  invoice.sent_at = sent ? std::optional(workspace.store.now()) : std::nullopt;
  invoice.settle();
  return Entities<Invoice>(workspace).put(invoice);
}

}  // namespace portico::projects
