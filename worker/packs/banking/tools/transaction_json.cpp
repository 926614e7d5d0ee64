#include "worker/packs/banking/tools/transaction_json.hpp"

#include <algorithm>
#include <vector>

#include "shared/store/table.hpp"
#include "worker/packs/banking/category.hpp"

namespace portico::banking {
namespace {

RawJson id_and_name(const Category& category) {
  return JsonWriter().begin_object().member("id", category.id).member("name", category.name).end_object().take_json();
}

}  // namespace

void TransactionWriter::write(Place place, std::optional<Money> score) {
  const auto transaction = query_.ledger().at(place);
  const Keys& keys = transaction.keys;
  const DetailsView& details = transaction.details;
  const Account& account = query_.account_of(keys);
  const Money amount = query_.amount_of(keys);

  out_.begin_object().member("id", keys.id()).member("accountId", account.id).member("account", account_json(account));
  out_.member("amount", amount).member("currency", account.currency);
  out_.member("bookingDate", Instant(date_of(keys.booking_day))).member("valueDate", Instant(date_of(keys.value_day)));
  out_.member("importDate", transaction.import_time);
  out_.optional_member("type", transaction.party.type).optional_member("purpose", details.purpose);
  if (keys.category != 0) {
    const auto& category = category_json(keys.category);
    out_.member("category", category.own).optional_member("parentCategory", category.parent);
  }
  if (keys.chooser == Chooser::person) out_.member("categorySetByHand", true);
  write_counterpart(transaction.party, details.customer_reference);
  out_.optional_member("endToEndReference", details.end_to_end_reference);
  out_.optional_member("sepaPurposeCode", details.sepa_purpose_code);
  if (const auto& original = details.original) {
    out_.member("originalAmount", Money{original->minor, original->currency.decimals()});
    out_.member("originalCurrency", original->currency.code());
  }
  if (const auto& paypal = details.paypal) {
    const auto money = [&amount](std::int64_t minor) { return Money{minor, amount.decimals}; };
    out_.key("paypal").begin_object().optional_member("invoiceNumber", paypal->invoice_number);
    out_.optional_member("fee", paypal->fee.transform(money)).optional_member("net", paypal->net.transform(money));
    out_.end_object();
  }
  if (details.reversal) out_.member("reversal", true);
  if (details.part_count > 0) write_parts(details, amount.decimals);
  out_.optional_member("score", score).end_object();
}

const RawJson& TransactionWriter::account_json(const Account& account) {
  const auto [entry, is_new] = accounts_.try_emplace(account.id);
  if (is_new) {
    JsonWriter json;
    json.begin_object().member("name", account.name).optional_member("iban", account.iban);
    entry->second = json.optional_member("bankName", account.bank_name).end_object().take_json();
  }
  return entry->second;
}

const TransactionWriter::CategoryJson& TransactionWriter::category_json(Id id) {
  const auto [entry, is_new] = categories_.try_emplace(id);
  if (!is_new) return entry->second;
  const Table<Category> table(store_);
  const auto category = table.cached(id);
  if (!category) store_.stop_at_damage(concat(Category::table, '/', id));
  entry->second.own = id_and_name(*category);
  if (const auto parent = category->parent_id ? table.cached(*category->parent_id) : nullptr) {
    entry->second.parent = id_and_name(*parent);
  }
  return entry->second;
}

void TransactionWriter::write_counterpart(const PartyView& party, std::string_view customer_reference) {
  const std::pair<std::string_view, std::string_view> members[]{{"name", party.name},
                                                                {"ultimateName", party.ultimate_name},
                                                                {"iban", party.iban},
                                                                {"bic", party.bic},
                                                                {"bankName", party.bank_name},
                                                                {"mandateReference", party.mandate_reference},
                                                                {"creditorId", party.creditor_id},
                                                                {"customerReference", customer_reference}};
  if (std::ranges::all_of(members, [](const auto& member) { return member.second.empty(); })) return;
  out_.key("counterpart").begin_object();
  for (const auto& [name, text] : members) out_.optional_member(name, text);
  out_.end_object();
}

void TransactionWriter::write_parts(DetailsView details, std::uint8_t decimals) {
  std::multimap<int, Part, std::greater<>> shown;
  const auto& iban = query_.counterpart_iban();
  while (!details.encoded_parts.empty() && (relevance_ || !iban.empty() || shown.size() < most_parts)) {
    Part part = details.take_part();
    FoldedText text;
    if (relevance_) std::ranges::for_each(searched_texts(part), [&](auto field) { text.add_field(field); });
    const int rank = relevance_ ? relevance_(text.view()) : int{!iban.empty() && part.iban == iban};
    shown.emplace(rank, std::move(part));
    if (shown.size() > most_parts) shown.erase(std::prev(shown.end()));
  }

  out_.member("partCount", details.part_count).key("parts").begin_array();
  for (const auto& [relevance, part] : shown) {
    out_.begin_object();
    if (part.amount) out_.member("amount", Money{*part.amount, decimals});
    out_.optional_member("name", part.name).optional_member("iban", part.iban).optional_member("purpose", part.purpose);
    out_.optional_member("endToEndReference", part.end_to_end_reference).end_object();
  }
  out_.end_array();
}

}  // namespace portico::banking
