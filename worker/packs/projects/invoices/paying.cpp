#include "worker/packs/projects/invoices/paying.hpp"

#include <algorithm>
#include <utility>

#include "worker/packs/projects/amounts.hpp"

namespace portico::projects {
namespace {

constexpr std::int64_t most_payments = 200;
constexpr std::size_t most_claims = 500;

bool goes_back(PaymentKind kind) { return kind == PaymentKind::refund || kind == PaymentKind::returned; }

// All that the kind could settle. Only a payment may be more.
std::int64_t room_for(PaymentKind kind, const Invoice& invoice) {
  if (kind == PaymentKind::returned) return invoice.paid_cents;
  return std::max<std::int64_t>(kind == PaymentKind::refund ? -invoice.open_cents : invoice.open_cents, 0);
}

Result<BankTransaction> find_transaction(Workspace& workspace, Id id, PaymentKind kind, const Invoice& invoice) {
  if (kind == PaymentKind::discount) return fail(Code::invalid, "bankTransactionId: a discount moves no money");
  auto transaction = TRY(TRY(BankData::of(workspace.context))->find(*workspace.call, id));
  if (transaction.currency != invoice.currency) {
    return fail(Code::invalid, "bankTransactionId: is in ", transaction.currency, ", and the invoice in ",
                invoice.currency);
  }
  if ((transaction.amount < 0) != goes_back(kind)) {
    return fail(Code::invalid, "bankTransactionId: a ", name_of(kind), " is money ",
                goes_back(kind) ? "going out" : "coming in");
  }
  return transaction;
}

}  // namespace

Result<Invoice> RecordPayment::run(Workspace& workspace) const {
  const Entities<Invoice> invoices(workspace);
  const auto invoice = TRY(invoices.load(invoice_id, "invoiceId"));
  if (!invoice.number) return fail(Code::conflict, "invoiceId: is not issued");
  if (invoice.corrects_id)
    return fail(Code::conflict, "invoiceId: is a correction; use its original, ", *invoice.corrects_id);
  if (Entities<Payment>(workspace).count({is("invoiceId", invoice_id)}) >= most_payments) {
    return fail(Code::too_large, "an invoice takes ", most_payments, " payments");
  }
  const auto room = room_for(kind, invoice);
  auto size = amount_cents.value_or(room);
  if (size == 0 || (size > room && kind != PaymentKind::payment)) {
    return fail(Code::conflict, "amountCents: ", *invoice.number, " leaves ", room, " cents for a ", name_of(kind));
  }
  TRY(check_range(size, "amountCents", 1));

  auto day = date.value_or(workspace.today());
  TRY(check_year(day, "date"));
  if (day > workspace.today()) return fail(Code::invalid, "date: must not be in the future");
  if (bank_transaction_id) {
    const auto transaction = TRY(find_transaction(workspace, *bank_transaction_id, kind, invoice));
    const Assignments assignments(workspace.store);
    if (!amount_cents) size = std::min(size, assignments.left_of(transaction));
    TRY(assignments.add(transaction, size));
    day = date.value_or(transaction.date);
  }
  Payment payment{.invoice_id = invoice_id,
                  .invoice_number = *invoice.number,
                  .kind = kind,
                  .date = day,
                  .amount_cents = goes_back(kind) ? -size : size,
                  .currency = invoice.currency,
                  .bank_transaction_id = bank_transaction_id,
                  .note = note};
  TRY(Entities<Payment>(workspace).put(payment));
  if (size > room) workspace.warnings.push_back(concat("this is ", size - room, " cents more than was open"));
  return invoices.presented(TRY(invoices.load(invoice_id)));
}

Result<WholeList<PaymentSuggestion>> SuggestPayments::run(Workspace& workspace) const {
  auto invoices = Entities<Invoice>(workspace).where({at_least("openCents", std::int64_t{1}), at_most("issueDate", to)},
                                                     most_claims + 1);
  if (invoices.size() > most_claims) {
    invoices.pop_back();
    workspace.warnings.push_back(
        concat("only the newest ", most_claims, " open invoices were compared; give to for older ones"));
  }
  std::vector<Claim> claims;
  claims.reserve(invoices.size());
  for (const Invoice& invoice : invoices) {
    claims.push_back(
        {*invoice.number, *invoice.issue_date, invoice.buyer.name, invoice.currency, {invoice.open_cents, 2}});
  }
  auto matches = TRY(TRY(BankData::of(workspace.context))->match(*workspace.call, claims, account));
  std::vector<PaymentSuggestion> suggestions;
  for (std::size_t at = 0; at < matches.size(); ++at) {
    if (matches[at].payments.empty() && matches[at].candidates.empty()) continue;
    const Invoice& invoice = invoices[at];
    suggestions.push_back(
        {std::move(matches[at]), invoice.id, *invoice.number, invoice.buyer.name, invoice.open_cents});
  }
  return whole_list(std::move(suggestions));
}

}  // namespace portico::projects
