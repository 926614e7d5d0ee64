#include "worker/packs/projects/invoices/income.hpp"

#include <algorithm>
#include <map>

#include "worker/packs/projects/amounts.hpp"
#include "worker/packs/projects/invoices/invoice.hpp"
#include "worker/packs/projects/invoices/receipt.hpp"

namespace portico::projects {
namespace {

namespace chrono = std::chrono;

std::int64_t& bucket_for(Ageing& ageing, chrono::days late) {
  if (late.count() <= 0) return ageing.not_due;
  if (late.count() <= 30) return ageing.up_to_30;
  if (late.count() <= 60) return ageing.up_to_60;
  return late.count() <= 90 ? ageing.up_to_90 : ageing.older;
}

// One currency's figures.
struct Book {
  // As a sheet has the currency.
  std::int64_t hash;
  CurrencyIncome income;
  std::map<chrono::year_month, Income> months;

  void add(Date day, std::int64_t Income::* figure, std::int64_t cents) {
    const chrono::year_month_day date(day);
    months[date.year() / date.month()].*figure += cents;
    income.total.*figure += cents;
  }

  void add_revenue(Date day, std::int64_t net, std::int64_t vat) {
    add(day, &Income::net_cents, net);
    add(day, &Income::vat_cents, vat);
    add(day, &Income::gross_cents, net + vat);
  }
};

// Each scan has the currency as its first column, and the day as its second.
class Books {
 public:
  Books(Workspace& workspace, Date from, Date to) : workspace_(workspace), from_(from), to_(to) {
    const auto& currency = workspace.profile().currency;
    books_.push_back({is("currency", currency).lowest, {currency}});
  }

  void add_invoices() {
    Entities<Invoice>(workspace_)
        .scan({is_issued(), between("issueDate", from_, to_)}, {"currency", "issueDate", "netCents", "vatCents"},
              [this](const Sheet::Row& row) {
                book_for<Invoice>(row).add_revenue(row.date(1), amount_in(workspace_, row, 2, &Invoice::net_cents),
                                                   amount_in(workspace_, row, 3, &Invoice::vat_cents));
              });
  }

  void add_payments(Condition kind) {
    Entities<Payment>(workspace_)
        .scan({kind, between("date", from_, to_)}, {"currency", "date", "amountCents", "vatCents", "kind"},
              [this](const Sheet::Row& row) {
                const auto amount = amount_in(workspace_, row, 2, &Payment::amount_cents);
                const auto vat = amount_in(workspace_, row, 3, &Payment::vat_cents);
                if (row.choice<PaymentKind>(4) == PaymentKind::discount) {
                  book_for<Payment>(row).add(row.date(1), &Income::discount_cents, amount);
                } else {
                  book_for<Payment>(row).add_revenue(row.date(1), amount - vat, vat);
                }
              });
  }

  void add_receipts(std::string_view dated_by) {
    Entities<Receipt>(workspace_)
        .scan({is("isDeleted", false), between(dated_by, from_, to_)},
              {"currency", dated_by, "netCents", "vatCents", "direction"}, [this](const Sheet::Row& row) {
                const bool is_incoming = row.choice<ReceiptDirection>(4) == ReceiptDirection::incoming;
                Book& book = book_for<Receipt>(row);
                book.add(row.date(1), is_incoming ? &Income::incoming_net_cents : &Income::outgoing_net_cents,
                         amount_in(workspace_, row, 2, &Receipt::net_cents));
                book.add(row.date(1), is_incoming ? &Income::incoming_vat_cents : &Income::outgoing_vat_cents,
                         amount_in(workspace_, row, 3, &Receipt::vat_cents));
              });
  }

  void add_open_amounts() {
    const Date today = workspace_.today();
    Entities<Invoice>(workspace_)
        .scan({!is_number("openCents", 0)}, {"currency", "issueDate", "openCents", "dueDate"},
              [&](const Sheet::Row& row) {
                Book& book = book_for<Invoice>(row);
                const auto open = amount_in(workspace_, row, 2, &Invoice::open_cents);
                (open < 0 ? book.income.ageing.refunds_owed : bucket_for(book.income.ageing, today - row.date(3))) +=
                    size_of(open);
                if (open < 0 || row.date(1) < from_ || row.date(1) > to_) return;
                book.add(row.date(1), &Income::open_cents, open);
                if (row.date(3) < today) book.add(row.date(1), &Income::overdue_cents, open);
              });
  }

  [[nodiscard]] std::vector<CurrencyIncome> take() {
    constexpr std::size_t year_and_month = 7;
    std::vector<CurrencyIncome> incomes;
    for (Book& book : books_) {
      for (auto& [month, figures] : book.months) {
        figures.month = to_text(Date(month / 1)).substr(0, year_and_month);
        book.income.months.push_back(figures);
      }
      incomes.push_back(std::move(book.income));
    }
    return incomes;
  }

 private:
  template <class T>
  [[nodiscard]] Book& book_for(const Sheet::Row& row) {
    const auto found = std::ranges::find(books_, row[0], &Book::hash);
    if (found != books_.end()) return *found;
    books_.push_back({row[0], {Entities<T>(workspace_).get(row.id).value_or(T{}).currency}});
    return books_.back();
  }

  Workspace& workspace_;
  Date from_;
  Date to_;
  std::vector<Book> books_;
};

}  // namespace

Result<IncomeOverview> GetIncomeOverview::run(Workspace& workspace) const {
  const auto year_of = [](Date day) { return chrono::year_month_day(day).year(); };
  const Date first = from.value_or(Date(year_of(to.value_or(workspace.today())) / 1 / 1));
  const Date last = to.value_or(Date(year_of(std::max(first, workspace.today())) / 12 / 31));
  TRY(check_order(first, last, "to"));

  Books books(workspace, first, last);
  const auto is_discount = is("kind", PaymentKind::discount);
  if (basis == IncomeBasis::issue_date) {
    books.add_invoices();
    books.add_receipts("date");
  } else {
    books.add_payments(!is_discount);
    books.add_receipts("paidAt");
  }
  books.add_payments(is_discount);
  books.add_open_amounts();
  return IncomeOverview{first, last, basis, books.take()};
}

}  // namespace portico::projects
