#include "worker/packs/banking/formats/statement.hpp"

#include <string_view>

#include "shared/text/ascii.hpp"
#include "shared/text/decode.hpp"
#include "shared/zip.hpp"
#include "worker/packs/banking/formats/camt/camt.hpp"
#include "worker/packs/banking/formats/csv/csv.hpp"
#include "worker/packs/banking/formats/mt940/mt940.hpp"
#include "worker/packs/banking/formats/ofx/ofx.hpp"

namespace portico::banking {
namespace {

// What gives away a file that people upload by mistake.
struct Sign {
  std::string_view mark;
  std::string_view kind;
};

constexpr Sign first_bytes[]{
    {.mark = "%PDF", .kind = "a PDF document"},
    {.mark = "PK\x03\x04", .kind = "a zip archive inside another; unpack the outer one first"},
    {.mark = "\x1F\x8B", .kind = "a gzip archive; unpack it first"},
    {.mark = "\xD0\xCF\x11\xE0", .kind = "an Office document; save it as CSV"},
    {.mark = "{\\rtf", .kind = "a rich text document"},
    {.mark = "\x89PNG", .kind = "an image"},
    {.mark = "\xFF\xD8\xFF", .kind = "an image"},
};

// In lower case.
constexpr Sign markup[]{
    {.mark = "<html", .kind = "a web page"},
    {.mark = "<!doctype html", .kind = "a web page"},
    {.mark = "cstmrcdttrfinitn", .kind = "a transfer order (pain.001)"},
    {.mark = "cstmrpmtstsrpt", .kind = "a payment status report (pain.002)"},
    {.mark = "cstmrdrctdbtinitn", .kind = "a direct debit order (pain.008)"},
};

std::unexpected<Error> refuse(std::string_view finding, std::string_view kind = {}) {
  return fail(Code::invalid, "the file ", finding, kind,
              ". Accepted are bank statements in CAMT, MT940, OFX or CSV, also in a zip archive");
}

Result<> read_text(TextReader& text, StatementSink& sink, const std::vector<CsvMapping>& mappings) {
  // A copy, as looking for a table moves the reader.
  const std::string start(trim(text.peek()));
  if (start.empty()) return refuse("is empty");

  // A table comes first, since its texts may quote any other format.
  const bool is_markup = start.starts_with('<') || start.starts_with("OFXHEADER");
  if (!is_markup && TRY(csv::read(text, sink, mappings))) return {};
  if (!is_markup && mt940::recognises(start)) {
    if (TRY(mt940::read(text, sink))) return {};
    return refuse("has SWIFT fields, but no statement");
  }
  if (!start.contains("BkToCstmr")) {
    const std::string lower = lower_case(start);
    if (lower.contains("<ofx>") || lower.contains("<ofx ")) {
      if (TRY(ofx::read(text, sink))) return {};
      return refuse("is OFX, but holds no statement");
    }
    for (const Sign& sign : markup)
      if (lower.contains(sign.mark)) return refuse("looks like ", sign.kind);
  }
  if (start.starts_with('<') || start.contains("<?xml") || start.contains("<BkToCstmr")) {
    if (TRY(camt::read(text, sink))) return {};
    return refuse("is XML, but holds no statement");
  }
  if (start.contains('\0')) return refuse("is not text");
  if (start.starts_with("{\"") || start.starts_with("[{") || start.starts_with("{\n")) return refuse("looks like JSON");
  TRY(csv::refuse_unknown_table(text));
  return refuse("is text in no known format");
}

Result<> read_file(File& file, StatementSink& sink, const std::vector<CsvMapping>& mappings,
                   std::string_view encoding) {
  const std::string start = file.read(0, 8);
  for (const Sign& sign : first_bytes)
    if (start.starts_with(sign.mark)) return refuse("looks like ", sign.kind);

  TextReader text = TRY(TextReader::open(file, encoding));
  TRY(read_text(text, sink, mappings));
  if (const auto line = text.damaged_line())
    sink.warn(concat("line ", *line, ": bytes that are not ", text.encoding(),
                     " text were read as \uFFFD, here and perhaps further on"));
  return {};
}

// Names the member in its warnings.
class MemberSink final : public StatementSink {
 public:
  MemberSink(StatementSink& sink, std::string_view name) : sink_(sink), name_(name) { sink.next_member(); }

  Result<> begin(Format format, const StatementAccount& account) override { return sink_.begin(format, account); }
  Result<> entry(const Entry& entry) override { return sink_.entry(entry); }
  Result<> end(std::optional<Balance> opening, std::optional<Balance> closing) override {
    return sink_.end(opening, closing);
  }
  void skip_pending() override { sink_.skip_pending(); }
  void warn(std::string message) override { sink_.warn(concat(name_, ": ", message)); }

 private:
  StatementSink& sink_;
  std::string_view name_;
};

Result<> read_archive(File& archive, StatementSink& sink, const std::vector<CsvMapping>& mappings,
                      std::string_view encoding) {
  bool found = false;
  TRY(zip::read(archive, [&](std::string_view name, File& member) -> Result<> {
    if (name == "[Content_Types].xml" || name == "mimetype" || name.starts_with("xl/") || name.starts_with("docProps/"))
      return refuse("looks like an Office document; save it as CSV");
    MemberSink member_sink(sink, name);
    // Banks put the printable statement beside the data.
    if (member.read(0, 4) == "%PDF") {
      member_sink.warn("a PDF document was passed over");
      return {};
    }
    found = true;
    return read_file(member, member_sink, mappings, encoding);
  }));
  if (!found) return refuse("is a zip archive, but holds no statement");
  return {};
}

}  // namespace

Result<> read_statements(File& file, StatementSink& sink, const std::vector<CsvMapping>& mappings,
                         std::string_view encoding) {
  return zip::recognises(file) ? read_archive(file, sink, mappings, encoding)
                               : read_file(file, sink, mappings, encoding);
}

}  // namespace portico::banking
