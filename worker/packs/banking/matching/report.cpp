#include <algorithm>
#include <map>
#include <ranges>

#include "shared/sort.hpp"
#include "worker/packs/banking/analysis/page.hpp"
#include "worker/packs/banking/analysis/sum.hpp"
#include "worker/packs/banking/matching/link.hpp"
#include "worker/packs/banking/matching/request.hpp"
#include "worker/packs/banking/matching/rounds.hpp"

namespace portico::banking {
namespace {

constexpr std::size_t least_leftover_bytes = 2000;
constexpr std::size_t frame_bytes = 600;
constexpr std::size_t most_payments_shown = 50;

class Report {
 public:
  Report(const MatchRequest& request, const TransactionQuery& query, std::span<const Bill> bills, Receipts& receipts)
      : request_(request),
        query_(query),
        bills_(bills),
        receipts_(receipts),
        allocation_(allocate(bills, receipts, request.direction)) {}

  RawJson take_json() {
    // Asking again means sending all invoices again, so a long answer rather leaves out what it can.
    auto invoices = invoice_page(/*brief=*/false);
    const bool brief = invoices.next_offset.has_value();
    if (brief) invoices = invoice_page(brief);

    JsonWriter out;
    out.begin_object().key("counts").begin_object();
    std::map<PaymentStatus, std::int64_t> counts;
    for (const Bill& bill : bills_) ++counts[allocation_.status(bill)];
    for (const auto& [status, count] : counts) out.member(name_of(status), count);
    out.end_object().member("invoices", invoices.items).optional_member("nextOffset", invoices.next_offset);
    if (brief) out.member("brief", true);
    const auto taken = std::min(invoices.items.text.size() + frame_bytes, most_answer_bytes);
    write_leftovers(out.key("leftover"), most_answer_bytes - taken);
    return out.end_object().take_json();
  }

 private:
  [[nodiscard]] Page invoice_page(bool brief) const {
    const Page::Limits limits{request_.offset, most_answer_bytes - least_leftover_bytes - frame_bytes};
    return Page::of(bills_.size(), limits, [&](JsonWriter& out, std::size_t position) {
      write_invoice(out, *std::ranges::find(bills_, position, &Bill::position), brief);
    });
  }

  void write_invoice(JsonWriter& out, const Bill& bill, bool brief) const {
    const Verdict& verdict = allocation_[bill];
    const auto status = allocation_.status(bill);
    const auto money = [&](std::int64_t minor) { return Money{minor, bill.currency.decimals()}; };
    out.begin_object().member("number", request_.invoices[bill.position].number).member("status", name_of(status));
    out.optional_member("doubt", name_of(verdict.doubt));
    if (status == PaymentStatus::partial) out.member("outstanding", money(allocation_.outstanding(bill)));
    if (status == PaymentStatus::overpaid) out.member("excess", money(-allocation_.outstanding(bill)));
    if (allocation_.took_discount(bill)) out.member("discount", money(bill.gross - verdict.allocated));
    if (!verdict.shares.empty()) {
      out.key("payments").begin_array();
      for (const Share& share : verdict.shares | std::views::take(most_payments_shown)) {
        write_id(out.begin_object(), *share.receipt).member("amount", money(share.amount));
        if (!brief) out.member("date", share.receipt->date).member("evidence", name_of(share.evidence));
        out.end_object();
      }
      out.end_array();
      if (verdict.shares.size() > most_payments_shown) out.member("paymentCount", verdict.shares.size());
    }
    if (status < PaymentStatus::partial) {
      out.end_object();
      return;
    }
    if (!verdict.candidates.empty())
      out.array_member("candidateIds", verdict.candidates | std::views::transform(&Receipt::transaction));
    out.optional_member("returnedBy", return_of(bill)).end_object();
  }

  [[nodiscard]] std::optional<Id> return_of(const Bill& bill) const {
    for (const Receipt& receipt : receipts_.all() | std::views::reverse) {
      if (!receipt.returned_by || receipt.date < bill.earliest_payment()) continue;
      const bool fits =
          receipt.mentions.empty() && receipt.amount == bill.gross && receipt.payer->agreement(bill) >= Agreement::name;
      if (fits || receipt.names(bill)) return receipt.returned_by;
    }
    return std::nullopt;
  }

  static JsonWriter& write_id(JsonWriter& out, const Receipt& receipt) {
    out.member("id", receipt.transaction);
    return receipt.part == 0 ? out : out.member("part", receipt.part);
  }

  void write_leftovers(JsonWriter& out, std::size_t most_bytes) const {
    std::vector<const Receipt*> left;
    std::map<Currency, Sum> totals;
    for (const Receipt& receipt : receipts_.all()) {
      if (receipt.left == 0 || receipt.date < bills_.front().earliest_payment()) continue;
      left.push_back(&receipt);
      totals[receipt.currency] += receipt.left;
    }
    sort_by(left, [](const Receipt* receipt) {
      return std::tuple(receipt->payer->bills.empty(), receipt->currency, -receipt->left, receipt);
    });
    const auto page =
        Page::of(left.size(), {request_.leftover_offset, most_bytes - std::min(most_bytes, 40 * totals.size()), 50},
                 [&](JsonWriter& item, std::size_t index) { write_leftover(item, *left[index]); });
    out.begin_object().member("count", left.size()).key("totals").begin_object();
    for (const auto& [currency, total] : totals) out.member(currency.code(), sum_json(total, currency.decimals()));
    out.end_object().member("payments", page.items).optional_member("nextOffset", page.next_offset).end_object();
  }

  void write_leftover(JsonWriter& out, const Receipt& receipt) const {
    auto transaction = query_.ledger().at(receipt.place);
    Part part{.name = std::string(transaction.party.name),
              .iban = std::string(transaction.party.iban),
              .purpose = std::string(transaction.details.purpose)};
    for (std::uint32_t number = 0; number < receipt.part; ++number) part = transaction.details.take_part();
    write_id(out.begin_object(), receipt).member("date", receipt.date);
    out.member("amount", Money{receipt.left, receipt.currency.decimals()}).member("currency", receipt.currency.code());
    write_counterpart(out, {.iban = part.iban, .name = part.name});
    out.optional_member("purpose", shortened(part.purpose)).end_object();
  }

  const MatchRequest& request_;
  const TransactionQuery& query_;
  std::span<const Bill> bills_;
  Receipts& receipts_;
  Allocation allocation_;
};

Currency usual_currency(std::span<const Account> accounts) {
  const auto differs = [&](const Account& account) { return account.currency != accounts.front().currency; };
  return accounts.empty() || std::ranges::any_of(accounts, differs) ? Currency{} : currency_of(accounts.front());
}

}  // namespace

Result<RawJson> MatchRequest::run(Call& call) const {
  const Date oldest = std::ranges::min(invoices | std::views::transform(&GivenInvoice::date));
  if (end && *end < Bill{.date = oldest}.earliest_payment())
    return fail(Code::invalid, "endDate: is before the oldest invoice's date, ", to_text(oldest));
  // The weeks before the oldest invoice show which amounts a customer pays again and again.
  const auto query = TRY(TransactionQuery::open(call, {{.account = account, .start = oldest - twin_days, .end = end}}));
  const auto bills = TRY(prepare_bills(invoices, usual_currency(query.accounts())));
  const auto receipts = TRY(Receipts::load(call, query, direction, bills));
  return Report(*this, query, bills, *receipts).take_json();
}

}  // namespace portico::banking
