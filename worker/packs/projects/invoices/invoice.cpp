#include "worker/packs/projects/invoices/invoice.hpp"

#include <algorithm>

#include "shared/schema/binary.hpp"
#include "worker/audit/log.hpp"
#include "worker/identity/user.hpp"
#include "worker/packs/projects/amounts.hpp"
#include "worker/packs/projects/invoices/correction.hpp"

namespace portico::projects {
namespace {

// The client's details may have been entered after the draft was made.
void complete_buyer(Party& buyer, const Party& client) {
  if (!buyer.name.empty() && buyer.name != client.name) return;
  for (const auto part : {&Party::name, &Party::address, &Party::country, &Party::vat_id, &Party::email}) {
    if ((buyer.*part).empty()) buyer.*part = client.*part;
  }
}

Locale language_for(const Party& buyer, const Profile& profile) {
  constexpr std::string_view german_speaking[]{"DE", "DEUTSCHLAND", "GERMANY",     "AT", "ÖSTERREICH",   "AUSTRIA",
                                               "CH", "SCHWEIZ",     "SWITZERLAND", "LI", "LIECHTENSTEIN"};
  const auto country = upper_case(buyer.country.empty() ? profile.country : buyer.country);
  return std::ranges::contains(german_speaking, country) ? Locale::de : Locale::en;
}

Result<> check_dates(const Invoice& invoice) {
  TRY(check_year(invoice.issue_date, "issueDate"));
  TRY(check_year(invoice.due_date, "dueDate"));
  if (const auto& period = invoice.service_period) {
    TRY(check_year(period->from, "servicePeriod.from"));
    TRY(check_year(period->to, "servicePeriod.to"));
    TRY(check_order(period->from, period->to, "servicePeriod.to"));
  }
  return check_order(invoice.issue_date, invoice.due_date, "dueDate");
}

Result<> check_changeable(const Invoice& invoice, const Invoice& before) {
  if (before.status == InvoiceStatus::discarded) return fail(Code::conflict, "the draft ", before.id, " is discarded");
  if (before.number) {
    return fail(Code::conflict, "the invoice ", *before.number,
                " is issued, and only its status can change; create_invoice_correction corrects it");
  }
  if (before.has_sources && (invoice.project_id != before.project_id || invoice.currency != before.currency)) {
    return fail(Code::conflict, invoice.currency == before.currency ? "projectId" : "currency",
                ": follows from the time, expenses or retainer that the draft bills");
  }
  return {};
}

// A draft that moves to another project must not keep the old one's client as its buyer.
void follow_project(Workspace& workspace, Invoice& draft, const Invoice& before) {
  if (!draft.project_id || draft.project_id == before.project_id || pack(draft.buyer) != pack(before.buyer)) return;
  const auto old_project = Entities<Project>(workspace).get(before.project_id.value_or(0));
  if (!old_project || !old_project->client || old_project->client->name != draft.buyer.name) return;
  if (draft.language == language_for(draft.buyer, workspace.profile())) draft.language.reset();
  draft.buyer = {};
}

// Already of the draft, since an issued invoice can only be cancelled.
void warn_of_tax(Workspace& workspace, const Invoice& draft) {
  if (!workspace.profile().small_business && draft.tax_mode == TaxMode::small_business) {
    workspace.warnings.emplace_back(
        "the invoice cites §19 UStG, but the organisation is not set up as a small business");
  }
  if (draft.charges_vat() && VatShare::at(draft.vat_breakdown, 0).net_cents != 0 && draft.note.empty()) {
    workspace.warnings.emplace_back("the invoice has lines at 0% VAT, but no note that names the exemption");
  }
}

}  // namespace

Seller Seller::of(const Profile& profile) {
  return {{profile.legal_name, profile.address, profile.country, profile.vat_id, profile.email},
          profile.tax_number,
          profile.iban};
}

Result<> Invoice::complete_header(Workspace& workspace) {
  const Profile& profile = workspace.profile();
  if (project_id && !corrects_id) {
    complete_buyer(buyer, TRY(Entities<Project>(workspace).load(*project_id, "projectId")).client.value_or(Party{}));
  }
  if (!buyer.email.empty()) buyer.email = TRY(read_email(buyer.email, "buyer.email"));
  currency = TRY(read_currency(currency.empty() ? profile.currency : currency));
  if (!tax_mode) tax_mode = profile.small_business ? TaxMode::small_business : TaxMode::standard;
  if (!language) language = language_for(buyer, profile);
  return check_dates(*this);
}

Result<> Invoice::check(Workspace& workspace, const Invoice* before) {
  if (before) follow_project(workspace, *this, *before);
  TRY(complete_header(workspace));
  if (before) TRY(check_changeable(*this, *before));
  vat_breakdown = TRY(price(lines, charges_vat()));
  if (corrects_id) TRY(fit_to_original(*this, TRY(Entities<Invoice>(workspace).load(*corrects_id))));

  net_cents = vat_cents = 0;
  for (const VatShare& share : vat_breakdown) {
    if (!corrects_id && share.net_cents < 0) {
      return fail(Code::invalid, "lines: those at ", share.rate,
                  "% add up to less than zero; to take money off an issued invoice, use create_invoice_correction");
    }
    net_cents += share.net_cents;
    vat_cents += share.vat_cents;
  }
  gross_cents = net_cents + vat_cents;
  if (!corrects_id) warn_of_tax(workspace, *this);
  return {};
}

void Invoice::present(Workspace& workspace, Detail detail) {
  if (open_cents > 0 && due_date < workspace.today()) status = InvoiceStatus::overdue;
  if (detail == Detail::in_list) return;
  if (!number) seller = Seller::of(workspace.profile());
  // The stored rates come back if a draft's tax mode does.
  for (InvoiceLine& line : lines) line.vat_rate = charges_vat() ? line.vat_rate : 0;
  if (!number || corrects_id) return;
  payments = Entities<Payment>(workspace).where({is("invoiceId", id)});
  std::ranges::reverse(payments);
  correction_ids = Entities<Invoice>(workspace).ids({is("correctsId", id), !is("status", InvoiceStatus::discarded)});
}

void Invoice::settle() {
  const auto unpaid = sent_at ? InvoiceStatus::sent : InvoiceStatus::issued;
  if (corrects_id) {
    status = unpaid;
    return;
  }
  const auto owed = gross_cents - corrected_cents;
  // A discount lapses with what it was granted on: nobody is refunded money that they never paid.
  open_cents = owed - std::min(discount_cents, owed) - paid_cents;
  if (status == InvoiceStatus::cancelled) return;
  status = paid_cents > 0 ? InvoiceStatus::partly_paid : unpaid;
  if (open_cents <= 0) status = InvoiceStatus::paid;
}

void Invoice::audit(const Workspace& workspace, std::string change) const {
  if (workspace.call) workspace.context.audit.name_subject({concat(table, ' ', id), std::move(change)});
}

}  // namespace portico::projects
