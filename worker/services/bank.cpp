#include "worker/services/bank.hpp"

#include "shared/sum.hpp"
#include "shared/text/ascii.hpp"
#include "worker/tools/catalogue.hpp"

namespace portico {
namespace {

constexpr std::string_view prefix = "assigned/";

}  // namespace

Result<const BankData*> BankData::of(const Context& context) {
  for (const Pack* pack : context.catalogue.packs()) {
    if (pack->bank_data) return pack->bank_data;
  }
  return fail(Code::not_available, "this server holds no bank data");
}

std::int64_t Assignments::of(Id transaction_id) const {
  const auto key = concat(prefix, transaction_id);
  const auto size = parse_integer(store_.get(key).value_or("0"));
  if (!size) store_.stop_at_damage(key);
  return *size;
}

std::int64_t Assignments::left_of(const BankTransaction& transaction) const {
  return size_of(transaction.amount) - of(transaction.id);
}

std::map<Id, std::int64_t> Assignments::all() const {
  std::map<Id, std::int64_t> sizes;
  for (const Row& row : store_.scan(keys_under(std::string(prefix)))) {
    const auto id = parse_integer(std::string_view(row.key).substr(prefix.size()));
    const auto size = parse_integer(row.value);
    if (!id || !size) store_.stop_at_damage(row.key);
    sizes[*id] = *size;
  }
  return sizes;
}

Result<> Assignments::add(const BankTransaction& transaction, std::int64_t size) const {
  const auto left = left_of(transaction);
  if (left == 0) return fail(Code::conflict, "bankTransactionId: all of this transaction is already recorded");
  if (size > left) return fail(Code::conflict, "amountCents: only ", left, " of this transaction is not yet recorded");
  set(transaction.id, of(transaction.id) + size);
  return {};
}

void Assignments::release(Id transaction_id, std::int64_t size) const {
  set(transaction_id, of(transaction_id) - size);
}

void Assignments::set(Id transaction_id, std::int64_t size) const {
  if (size == 0) {
    store_.erase(concat(prefix, transaction_id));
  } else {
    store_.put(concat(prefix, transaction_id), concat(size));
  }
}

}  // namespace portico
