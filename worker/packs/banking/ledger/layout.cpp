#include "worker/packs/banking/ledger/layout.hpp"

#include <algorithm>
#include <cstring>

#include "shared/bytes.hpp"
#include "shared/store/key.hpp"
#include "worker/packs/banking/ledger/amount.hpp"

namespace portico::banking {
namespace {

constexpr std::uint64_t is_reversal = 1;
constexpr std::uint64_t has_original = 2;
constexpr std::uint64_t has_paypal = 4;

void write_time(ByteWriter& out, auto time) { out.signed_number(time.time_since_epoch().count()); }
Instant read_instant(ByteReader& in) { return Instant(Duration(in.signed_number())); }

// Payers often repeat the reference in the purpose. Then only its place there is stored.
void write_reference(ByteWriter& out, std::string_view reference, std::string_view purpose) {
  const auto at = purpose.find(reference);
  out.number(reference.size());
  if (reference.empty()) return;
  if (at == std::string_view::npos) {
    out.number(0).raw(reference);
  } else {
    out.number(at + 1);
  }
}

std::string_view read_reference(ByteReader& in, std::string_view purpose) {
  const auto size = in.number();
  const auto place = size == 0 ? 0 : in.number();
  if (place == 0) return in.raw(size);
  ByteReader within(purpose);
  within.raw(place - 1);
  return within.raw(size);
}

}  // namespace

std::string block_key(std::int64_t block, Aspect aspect) {
  return concat(blocks_prefix, key_part(block), '/', std::to_underlying(aspect));
}

std::string KeyBlock::encode() const {
  ByteWriter out;
  out.number(import_times.size());
  for (const Instant time : import_times) write_time(out, time);
  return out.raw({reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof(Keys)}).take();
}

std::optional<KeyBlock> KeyBlock::decode(std::string_view bytes) {
  ByteReader in(bytes);
  KeyBlock block;
  for (auto count = in.number(); count > 0 && in.intact(); --count) block.import_times.push_back(read_instant(in));
  if (in.at_end() || in.rest().size() % sizeof(Keys) != 0) return std::nullopt;
  block.rows.resize(in.rest().size() / sizeof(Keys));
  std::memcpy(block.rows.data(), in.rest().data(), in.rest().size());
  block.parties.resize(block.rows.size());
  for (std::size_t row = 0; row < block.rows.size(); ++row) {
    if (block.rows[row].import >= block.import_times.size()) return std::nullopt;
    block.parties[row] = block.rows[row].party;
  }
  return block;
}

PartyView PartyView::of(const Counterpart& counterpart, std::string_view type) {
  const auto& [name, iban, bic, bank_name, creditor_id, mandate_reference, ultimate_name] = counterpart;
  const auto other_name = ultimate_name == name ? std::string_view() : ultimate_name;
  return {iban, name, bic, bank_name, creditor_id, mandate_reference, other_name, type};
}

std::string PartyView::encode() const {
  return ByteWriter()
      .text(iban)
      .text(name)
      .text(bic)
      .text(bank_name)
      .text(creditor_id)
      .text(mandate_reference)
      .text(ultimate_name)
      .text(type)
      .take();
}

PartyView PartyView::decode(std::string_view bytes) {
  ByteReader in(bytes);
  return {in.text(), in.text(), in.text(), in.text(), in.text(), in.text(), in.text(), in.text()};
}

std::string DetailsView::encode(std::uint64_t identity, const Details& details) {
  ByteWriter out;
  out.number(identity).text(details.purpose);
  write_reference(out, details.end_to_end_reference, details.purpose);
  out.text(details.customer_reference);
  out.text(details.sepa_purpose_code)
      .number((details.reversal ? is_reversal : 0) | (details.original ? has_original : 0) |
              (details.paypal ? has_paypal : 0));
  if (details.original) out.signed_number(details.original->minor).text(details.original->currency.code());
  if (const auto& paypal = details.paypal) {
    out.text(paypal->invoice_number);
    write_amount(out, paypal->fee);
    write_amount(out, paypal->net);
  }
  out.number(details.parts.size());
  for (const Part& part : details.parts) {
    write_amount(out, part.amount);
    out.text(part.name).text(part.iban).text(part.purpose).text(part.end_to_end_reference);
  }
  return out.take();
}

DetailsView DetailsView::decode(std::string_view bytes) {
  ByteReader in(bytes);
  DetailsView details{in.number(), in.text()};
  details.end_to_end_reference = read_reference(in, details.purpose);
  details.customer_reference = in.text();
  details.sepa_purpose_code = in.text();
  const auto flags = in.number();
  details.reversal = (flags & is_reversal) != 0;
  if ((flags & has_original) != 0)
    details.original = {in.signed_number(), Currency::parse(in.text()).value_or(Currency{})};
  if ((flags & has_paypal) != 0) details.paypal = {std::string(in.text()), read_amount(in), read_amount(in)};
  details.part_count = static_cast<std::size_t>(in.number());
  details.encoded_parts = in.rest();
  return details;
}

Part DetailsView::take_part() {
  ByteReader in(encoded_parts);
  Part part{read_amount(in), std::string(in.text()), std::string(in.text()), std::string(in.text()),
            std::string(in.text())};
  encoded_parts = in.rest();
  return part;
}

std::string encode_versions(std::span<const Version> versions) {
  ByteWriter out;
  for (const Version& version : versions) {
    out.number(std::to_underlying(version.format)).number(version.doubtful ? 1 : 0);
    out.text(PartyView::of(version.counterpart, version.details.type).encode());
    out.text(DetailsView::encode(version.identity, version.details));
  }
  return out.take();
}

std::vector<Version> decode_versions(std::string_view bytes) {
  std::vector<Version> versions;
  for (ByteReader in(bytes); !in.at_end();) {
    const auto format = static_cast<Format>(in.number());
    const bool doubtful = in.number() != 0;
    const auto party = PartyView::decode(in.text());
    auto told = Transaction::from({}, {}, party, DetailsView::decode(in.text()));
    versions.push_back({format, doubtful, told.identity, std::move(told.counterpart), std::move(told.details)});
  }
  return versions;
}

Transaction Transaction::from(const Keys& keys, Instant import_time, const PartyView& party, DetailsView details) {
  using Text = std::string;
  Transaction made{.id = keys.id(),
                   .account_id = keys.account,
                   .category_id = keys.category,
                   .booking_date = date_of(keys.booking_day),
                   .value_date = date_of(keys.value_day),
                   .import_time = import_time,
                   .amount = keys.amount,
                   .format = keys.format,
                   .identity = details.identity,
                   .counterpart = {Text(party.name), Text(party.iban), Text(party.bic), Text(party.bank_name),
                                   Text(party.creditor_id), Text(party.mandate_reference), Text(party.ultimate_name)},
                   .details = {Text(party.type),
                               Text(details.purpose),
                               Text(details.end_to_end_reference),
                               Text(details.customer_reference),
                               Text(details.sepa_purpose_code),
                               details.original,
                               details.reversal,
                               {},
                               details.paypal},
                   .chooser = keys.chooser};
  while (!details.encoded_parts.empty()) made.details.parts.push_back(details.take_part());
  return made;
}

Keys Transaction::keys() const {
  return {.amount = amount,
          .serial = static_cast<std::uint32_t>(id - first_transaction_id),
          .party = 0,
          .booking_day = day_number(booking_date),
          .value_day = day_number(value_date),
          .account = static_cast<std::uint16_t>(account_id),
          .category = static_cast<std::uint16_t>(category_id),
          .import = 0,
          .format = format,
          .chooser = chooser};
}

std::string Manifest::encode() const {
  ByteWriter out;
  out.signed_number(next_block).signed_number(next_serial).signed_number(parties).number(segments.size());
  for (const Segment& segment : segments) {
    out.signed_number(segment.block).signed_number(segment.rows).signed_number(segment.first_serial);
    for (const Date date : {segment.first_booking, segment.last_booking, segment.first_value, segment.last_value}) {
      write_time(out, date);
    }
    write_time(out, segment.first_import);
    write_time(out, segment.last_import);
    out.signed_number(segment.keys_block).number(segment.has_versions ? 1 : 0).number(segment.has_batches ? 1 : 0);
  }
  for (const auto page : party_pages) out.signed_number(page);
  return out.take();
}

std::optional<Manifest> Manifest::decode(std::string_view bytes) {
  ByteReader in(bytes);
  const auto read_date = [&in] { return date_of(in.signed_number()); };
  Manifest manifest{in.signed_number(), in.signed_number(), in.signed_number()};
  for (auto count = in.number(); count > 0 && in.intact(); --count) {
    manifest.segments.push_back({in.signed_number(), in.signed_number(), in.signed_number(), read_date(), read_date(),
                                 read_date(), read_date(), read_instant(in), read_instant(in), in.signed_number(),
                                 in.number() != 0, in.number() != 0});
  }
  while (!in.at_end()) manifest.party_pages.push_back(in.signed_number());
  return in.intact() ? std::optional(std::move(manifest)) : std::nullopt;
}

}  // namespace portico::banking
