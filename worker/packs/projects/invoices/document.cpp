#include "worker/packs/projects/invoices/document.hpp"

#include <utility>

#include "shared/eml.hpp"
#include "worker/packs/projects/invoices/wording.hpp"
#include "worker/pages/html.hpp"

namespace portico::projects {
namespace {

using pages::html;
using pages::Html;

// The address lies behind the window of a DL envelope.
constexpr pages::Markup style = R"(
@page{size:A4;margin:20mm 20mm 20mm 25mm;@bottom-right{content:counter(page) " / " counter(pages);font:8pt Arial,sans-serif;color:#555}}
*{box-sizing:border-box}
body{display:flex;flex-direction:column;min-height:255mm;margin:0;font:10pt/1.45 Helvetica,Arial,sans-serif;color:#111;overflow-wrap:anywhere}
@media screen{html{background:#e5e5e5}body{width:210mm;min-height:297mm;margin:10mm auto;padding:20mm 20mm 20mm 25mm;background:#fff}}
header{min-height:30mm;font-size:16pt;font-weight:700;text-align:right}
.head{display:flex;justify-content:space-between;align-items:start;gap:8mm;min-height:48mm}
address{width:80mm;font-style:normal}
address small{display:block;margin-bottom:3mm;border-bottom:.5pt solid #999;font-size:7pt;color:#555}
address,p,td,footer div{white-space:pre-line}
dl{display:grid;grid-template-columns:auto auto;gap:.5mm 4mm;max-width:80mm;margin:0;font-size:9pt}
dt{color:#555;white-space:nowrap}dd{margin:0;text-align:right}
h1{margin:0 0 4mm;font-size:15pt}p{margin:0 0 3mm}
main{flex:1}table{width:100%;margin-bottom:6mm;border-collapse:collapse}
th,td{padding:1.8mm 0 1.8mm 4mm;text-align:right;vertical-align:top;white-space:nowrap}
th{border-bottom:1pt solid #111;font-size:9pt}td{border-bottom:.5pt solid #ccc}tr,.sums,footer{break-inside:avoid}
tr>:first-child{padding-left:0;text-align:left}
.lines tr>:nth-child(2){width:100%;text-align:left;white-space:pre-line}
.sums{width:auto;min-width:85mm;margin-left:auto}.sums td{padding-block:1mm;border:0}
.sums tr:last-child td{border-top:1pt solid #111;font-weight:700}
footer{display:flex;justify-content:space-between;gap:8mm;margin-top:8mm;padding-top:3mm;border-top:.5pt solid #999;font-size:8pt;color:#555}
)";

std::string in_fours(std::string text) {
  for (std::size_t at = 4; at < text.size(); at += 5) text.insert(at, 1, ' ');
  return text;
}

// The whole line is left out without a value.
std::string labelled(std::string_view label, std::string_view value) {
  return value.empty() ? "" : concat(label, value, '\n');
}

class Document {
 public:
  [[nodiscard]] static Result<Document> open(Workspace& workspace, const InvoiceDocument& wanted) {
    const Entities<Invoice> invoices(workspace);
    auto invoice = invoices.presented(TRY(invoices.load(wanted.id)));
    if (invoice.status == InvoiceStatus::discarded) return fail(Code::conflict, "id: the draft is discarded");
    auto original = invoices.get(invoice.corrects_id.value_or(0));
    const Wording words{wanted.language.value_or(*invoice.language)};
    return Document(std::move(invoice), std::move(original), words);
  }

  [[nodiscard]] Download page() const {
    const auto title = words_.title(invoice_);
    const auto page = html(
        R"(<!doctype html><html lang="{}"><head><meta charset="utf-8"><meta name="viewport" content="width=820">)"
        R"(<meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'">)"
        R"(<title>{}</title><style>{}</style></head><body><header>{}</header><div class="head">{}<dl>{}</dl></div>)"
        R"(<main><h1>{}</h1>{}{}{}{}</main>{}</body></html>)",
        name_of(words_.language), title, html(style), invoice_.seller.name, addresses(), facts(), title, citation(),
        lines(), sums(), notices(), footer());
    return {file_name(".html"), "text/html; charset=utf-8", page.source()};
  }

  [[nodiscard]] Download mail(Instant now) const {
    const auto title = words_.title(invoice_);
    const auto text =
        concat(words_("Guten Tag,\n\nanbei erhalten Sie unsere ", "Hello,\n\nPlease find attached: "), title,
               words_(" über ", " for "), amount(invoice_.gross_cents), ".\n", labelled("", payment_terms()),
               words_("\nMit freundlichen Grüßen\n", "\nKind regards\n"), invoice_.seller.name, '\n');
    auto attached = page();
    return {file_name(".eml"), std::string(eml_media_type),
            to_eml({invoice_.seller.email,
                    invoice_.buyer.email,
                    title,
                    text,
                    now,
                    {{std::move(attached.file_name), "text/html", std::move(attached.bytes)}}})};
  }

 private:
  Document(Invoice invoice, std::optional<Invoice> original, Wording words)
      : invoice_(std::move(invoice)), original_(std::move(original)), words_(words) {}

  [[nodiscard]] std::string file_name(std::string_view ending) const {
    return concat(invoice_.number.value_or(concat("draft-", invoice_.id)), ending);
  }
  [[nodiscard]] std::string amount(std::int64_t cents) const { return words_.amount(cents, invoice_.currency); }

  [[nodiscard]] Html addresses() const {
    const auto& [seller, buyer] = std::tie(invoice_.seller, invoice_.buyer);
    return html("<address><small>{} · {}</small>{}\n{}\n{}</address>", seller.name,
                join(split(seller.address, '\n'), " · "), buyer.name, buyer.address,
                equal_ignoring_case(buyer.country, seller.country) ? "" : buyer.country);
  }

  [[nodiscard]] Html facts() const {
    Html facts;
    const auto add = [&facts](std::string_view label, std::string_view value) {
      if (!value.empty()) facts += html("<dt>{}</dt><dd>{}</dd>", label, value);
    };
    add(words_("Rechnungsnummer", "Invoice number"), invoice_.number.value_or(""));
    if (invoice_.issue_date) add(words_("Rechnungsdatum", "Invoice date"), words_.date(*invoice_.issue_date));
    if (const auto& period = invoice_.service_period) {
      add(period->to > period->from ? words_("Leistungszeitraum", "Service period")
                                    : words_("Leistungsdatum", "Service date"),
          words_.period(*period));
    }
    if (invoice_.due_date) add(words_("Fällig am", "Due date"), words_.date(*invoice_.due_date));
    add(words_("Ihre USt-IdNr.", "Your VAT id"), invoice_.buyer.vat_id);
    return facts;
  }

  [[nodiscard]] Html citation() const {
    if (!original_) return {};
    return html("<p>{} {} {} {}.\n{}: {}</p>", words_("Korrektur zur Rechnung", "This corrects invoice"),
                *original_->number, words_("vom", "of"), words_.date(*original_->issue_date), words_("Grund", "Reason"),
                invoice_.reason.value_or(""));
  }

  [[nodiscard]] Html lines() const {
    const auto vat_cell = [this](pages::Markup cell, std::string_view text) {
      return invoice_.charges_vat() ? html(cell, text) : Html();
    };
    Html rows;
    for (int position = 0; const InvoiceLine& line : invoice_.lines) {
      rows += html("<tr><td>{}</td><td>{}</td><td>{} {}</td><td>{}</td>{}<td>{}</td></tr>", concat(++position),
                   line.description, words_.quantity(line.quantity), line.unit, amount(line.unit_price_cents),
                   vat_cell("<td>{} %</td>", concat(line.vat_rate)), amount(line.net_cents));
    }
    return html(
        R"(<table class="lines"><thead><tr><th>{}</th><th>{}</th><th>{}</th><th>{}</th>{}<th>{}</th></tr></thead>)"
        "<tbody>{}</tbody></table>",
        words_("Pos.", "No."), words_("Leistung", "Description"), words_("Menge", "Quantity"),
        words_("Einzelpreis", "Unit price"), vat_cell("<th>{}</th>", words_("USt.", "VAT")), words_("Betrag", "Amount"),
        rows);
  }

  [[nodiscard]] Html sums() const {
    Html rows;
    const auto add = [&](std::string_view label, std::int64_t cents) {
      rows += html("<tr><td>{}</td><td>{}</td></tr>", label, amount(cents));
    };
    if (invoice_.charges_vat()) {
      add(words_("Summe netto", "Net total"), invoice_.net_cents);
      for (const VatShare& share : invoice_.vat_breakdown) {
        add(concat(share.rate, words_(" % USt. auf ", " % VAT on "), amount(share.net_cents)), share.vat_cents);
      }
    }
    add(words_("Gesamtbetrag", "Total"), invoice_.gross_cents);
    return html(R"(<table class="sums">{}</table>)", rows);
  }

  [[nodiscard]] std::string_view tax_notice() const {
    if (invoice_.charges_vat()) return "";
    if (invoice_.tax_mode == TaxMode::small_business) {
      return words_("Es wird keine Umsatzsteuer berechnet: Steuerbefreiung für Kleinunternehmer gemäß § 19 UStG.",
                    "No VAT is charged: exemption for small businesses (Kleinunternehmer) under § 19 UStG.");
    }
    return words_("Steuerschuldnerschaft des Leistungsempfängers (Reverse Charge).",
                  "Reverse charge: the recipient owes the VAT (Steuerschuldnerschaft des Leistungsempfängers).");
  }

  [[nodiscard]] std::string payment_terms() const {
    if (!invoice_.number || !invoice_.due_date || invoice_.gross_cents == 0) return "";
    const auto& iban = invoice_.seller.iban;
    return concat(words_("Bitte zahlen Sie den Gesamtbetrag bis zum ", "Please pay the total by "),
                  words_.date(*invoice_.due_date),
                  iban.empty() ? "" : concat(words_(" auf das Konto ", " to the account "), in_fours(iban)),
                  words_(" und geben Sie dabei ", ", quoting "), *invoice_.number, words_(" an.", "."));
  }

  [[nodiscard]] Html notices() const {
    Html notices;
    for (const auto& text : {std::string(tax_notice()), invoice_.note, payment_terms()}) {
      if (!text.empty()) notices += html("<p>{}</p>", text);
    }
    return notices;
  }

  [[nodiscard]] Html footer() const {
    const Seller& seller = invoice_.seller;
    return html("<footer><div>{}\n{}</div><div>{}{}</div><div>{}{}</div></footer>", seller.name, seller.address,
                labelled(words_("Steuernummer ", "Tax number "), seller.tax_number),
                labelled(words_("USt-IdNr. ", "VAT id "), seller.vat_id), labelled("IBAN ", in_fours(seller.iban)),
                seller.email);
  }

  Invoice invoice_;
  std::optional<Invoice> original_;
  Wording words_;
};

}  // namespace

Result<Download> PrintInvoice::run(Workspace& workspace) const { return TRY(Document::open(workspace, *this)).page(); }

Result<Download> MailInvoice::run(Workspace& workspace) const {
  return TRY(Document::open(workspace, *this)).mail(workspace.store.now());
}

}  // namespace portico::projects
