#include "worker/pages/page.hpp"

#include <array>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/single.hpp"
#include "shared/text/ascii.hpp"
#include "worker/identity/session.hpp"
#include "worker/identity/tenant.hpp"
#include "worker/pages/style.hpp"
#include "worker/services/body.hpp"

namespace portico::pages {
namespace {

constexpr Markup layout = R"(<!doctype html>
<html lang="{}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<link rel="icon" href="data:,">
<title>{}</title>
<style nonce="{}">{}</style>
</head>
<body>
<header><svg width="24" height="24" viewBox="0 0 24 24" fill="currentColor" aria-hidden="true">
<path d="M12 2 2 7v2h20V7zM4 11h3v8H4zm6.5 0h3v8h-3zm6.5 0h3v8h-3zM2 20.5h20V23H2z"/></svg>{}</header>
<main><h1>{}</h1>{}</main>
<footer><span>Portico</span><a href="{}" lang="{}">{}</a></footer>
</body>
</html>
)";

Result<StepOutcome> read_and_handle(Page& page, Handler handler) {
  const HttpRequest& request = page.step.request;
  page.query = TRY(parse_form(request.query));
  page.language = language_of(page.parameter("lang")).value_or(page.language);
  if (!find_single<Tenant>(page.context.store)) return fail(Code::not_found, "nothing is served under this host name");
  if (request.method == "POST") {
    TRY(check_same_origin(page.context, request));
    if (auto missing = TRY(await_body(page.step, most_stranger_bytes))) return *std::move(missing);
    page.form = TRY(parse_form(request.body));
  } else if (request.method != "GET" && request.method != "HEAD") {
    return HttpResponse{405, {{"allow", "GET, HEAD, POST"}}};
  }
  return handler(page);
}

HttpResponse show_failure(const Page& page, const Error& error) {
  auto body =
      page.paragraph({"Nothing was changed. Check the address, or start again where you came from.",
                      "Es wurde nichts geändert. Prüfen Sie die Adresse oder beginnen Sie noch einmal von vorn."});
  return page.show({"This page cannot be shown", "Diese Seite kann nicht angezeigt werden"},
                   body += page.details(error.message), http_status(error.code));
}

}  // namespace

std::string Page::address(std::string_view name, std::string_view value) const {
  NamedValues fields = query;
  if (!name.empty()) {
    std::erase_if(fields, [&](const auto& field) { return field.first == name; });
    fields.emplace_back(name, value);
  }
  return with_query(step.request.path, fields);
}

Html Page::notice_of(Tone tone, const Html& content) {
  constexpr std::array classes{"good", "warn", "bad"};
  return html(R"(<p class="notice {}" role="{}">{}</p>)", classes[std::to_underlying(tone)],
              tone == Tone::bad ? "alert" : "note", content);
}

Html Page::form_for(std::string_view intent, const Html& fields, const Phrase& button) const {
  return html(R"(<form method="post" action="{}"><input type="hidden" name="intent" value="{}">{})"
              R"(<button type="submit">{}</button></form>)",
              address(), intent, fields, say(button));
}

Html Page::details(std::string_view message) const {
  return html(R"(<p class="quiet">{} <span lang="en">{}</span></p>)", say({"Details:", "Technische Angaben:"}),
              message);
}

HttpResponse Page::show(const Phrase& title, const Html& body, int status) const {
  const std::string_view base = context.deployment.base_url;
  const auto nonce = to_base64url(random_bytes(context.store.host(), 18));
  const auto other = tag_of(language == Language::german ? Language::english : Language::german);
  const auto document = html(layout, tag_of(language), say(title), nonce, html(style), base.substr(base.rfind('/') + 1),
                             say(title), body, address("lang", other), other, say({"Deutsch", "English"}));
  // No form-action: Chrome applies it to the redirect after a POST, which goes to the app.
  return {status,
          {{"content-type", "text/html; charset=utf-8"},
           {"content-security-policy", concat("default-src 'none'; style-src 'nonce-", nonce,
                                              "'; img-src data:; base-uri 'none'; frame-ancestors 'none'")},
           {"x-frame-options", "DENY"},
           {"x-content-type-options", "nosniff"}},
          document.source()};
}

std::string with_query(std::string address, const NamedValues& fields) {
  for (const auto& [name, value] : fields) {
    address += concat(address.contains('?') ? '&' : '?', percent_encode(name), '=', percent_encode(value));
  }
  return address;
}

HttpResponse see_other(std::string location, std::string cookie) {
  HttpResponse response{303, {{"location", std::move(location)}}};
  if (!cookie.empty()) response.headers.emplace_back("set-cookie", std::move(cookie));
  return response;
}

StepOutcome serve(Context& context, const Step& step, Handler handler) {
  Page page{context, step, preferred_language(step.request)};
  auto outcome = read_and_handle(page, handler);
  if (!outcome) outcome = show_failure(page, outcome.error());
  if (auto* response = std::get_if<HttpResponse>(&*outcome)) {
    response->headers.emplace_back("cache-control", "no-store");
    // Addresses here hold tokens. Under `no-referrer`, though, a browser's POST would say `Origin: null`.
    response->headers.emplace_back("referrer-policy", "same-origin");
    if (step.request.method == "GET" && language_of(page.parameter("lang"))) {
      response->headers.emplace_back("set-cookie",
                                     concat(language_cookie, '=', tag_of(page.language),
                                            "; Path=/; Max-Age=31536000; Secure; HttpOnly; SameSite=Lax"));
    }
  }
  return *std::move(outcome);
}

}  // namespace portico::pages
