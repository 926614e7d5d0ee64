#include "worker/packs/banking/formats/statement.hpp"

#include <algorithm>
#include <span>
#include <string_view>

#include "shared/text/ascii.hpp"
#include "shared/text/decode.hpp"
#include "worker/packs/banking/formats/camt/camt.hpp"
#include "worker/packs/banking/formats/mt940/mt940.hpp"

namespace portico::banking {
namespace {

// What gives away a file that people upload by mistake.
struct Sign {
  std::string_view mark;
  std::string_view kind;
};

constexpr Sign first_bytes[]{
    {.mark = "%PDF", .kind = "a PDF document"},
    {.mark = "PK\x03\x04", .kind = "a zip archive or an Office document; if it is an archive, unpack it first"},
    {.mark = "\x1F\x8B", .kind = "a gzip archive; unpack it first"},
    {.mark = "\xD0\xCF\x11\xE0", .kind = "an Office document"},
    {.mark = "{\\rtf", .kind = "a rich text document"},
    {.mark = "\x89PNG", .kind = "an image"},
    {.mark = "\xFF\xD8\xFF", .kind = "an image"},
};

// In lower case.
constexpr Sign markup[]{
    {.mark = "<html", .kind = "a web page"},
    {.mark = "<!doctype html", .kind = "a web page"},
    {.mark = "<ofx>", .kind = "OFX"},
    {.mark = "cstmrcdttrfinitn", .kind = "a transfer order (pain.001)"},
    {.mark = "cstmrpmtstsrpt", .kind = "a payment status report (pain.002)"},
    {.mark = "cstmrdrctdbtinitn", .kind = "a direct debit order (pain.008)"},
};

std::unexpected<Error> refuse(std::string_view finding, std::string_view kind = {}) {
  return fail(Code::invalid, "the file ", finding, kind,
              ". Accepted are bank statements in CAMT.052, CAMT.053, CAMT.054 or MT940");
}

bool looks_like_table(std::string_view text) {
  const auto lines = split(text, '\n');
  return std::ranges::any_of(std::string_view(";,\t"), [&](char separator) {
    return std::ranges::any_of(lines, [&](std::string_view line) { return std::ranges::count(line, separator) >= 3; });
  });
}

Result<> read_text(TextReader& text, StatementSink& sink) {
  const std::string_view start = trim(text.peek());
  if (start.empty()) return refuse("is empty");

  if (!start.starts_with('<') && mt940::recognises(start)) {
    if (TRY(mt940::read(text, sink))) return {};
    return refuse("has SWIFT fields, but no statement");
  }
  if (!start.contains("BkToCstmr")) {
    const std::string lower = lower_case(start);
    for (const Sign& sign : markup)
      if (lower.contains(sign.mark)) return refuse("looks like ", sign.kind);
  }
  if (start.starts_with('<') || start.contains("<?xml") || start.contains("<BkToCstmr")) {
    if (TRY(camt::read(text, sink))) return {};
    return refuse("is XML, but holds no statement");
  }
  if (start.contains('\0')) return refuse("is not text");
  if (start.starts_with("{\"") || start.starts_with("[{") || start.starts_with("{\n")) return refuse("looks like JSON");
  return refuse(looks_like_table(start) ? "looks like CSV" : "is text in no known format");
}

}  // namespace

Result<> read_statements(File& file, StatementSink& sink) {
  const std::string start = file.read(0, 8);
  for (const Sign& sign : first_bytes)
    if (start.starts_with(sign.mark)) return refuse("looks like ", sign.kind);

  TextReader text = TRY(TextReader::open(file));
  TRY(read_text(text, sink));
  if (const auto line = text.damaged_line())
    sink.warn(concat("line ", *line, ": bytes that are not ", text.encoding(),
                     " text were read as \uFFFD, here and perhaps further on"));
  return {};
}

}  // namespace portico::banking
