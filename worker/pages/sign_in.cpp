#include "worker/pages/sign_in.hpp"

#include <utility>

#include "shared/store/table.hpp"
#include "worker/audit/log.hpp"
#include "worker/identity/pass.hpp"
#include "worker/identity/session.hpp"
#include "worker/identity/user.hpp"

namespace portico::pages {
namespace {

HttpResponse show_form(const Page& page, Html body, int status = 200) {
  auto fields = email_field(page, "username");
  fields += html(R"(<label class="field">{}<input name="password" type="password" autocomplete="current-password" )"
                 R"(required></label>)",
                 page.say({"Password", "Passwort"}));
  body += page.form_for("sign_in", fields, {"Sign in", "Anmelden"});
  body += html(R"(<p class="quiet">{}</p>)",
               page.say({"Forgot your password? Your administrator can give you a link to set a new one.",
                         "Passwort vergessen? Ihre Administration kann Ihnen einen Link für ein neues geben."}));
  return page.show({"Sign in", "Anmelden"}, body, status);
}

HttpResponse try_password(const Page& page, Html body) {
  auto cookie = sign_in(page.context, page.step.request, page.input("email"), page.input("password"));
  if (cookie) return see_other(page.address(), *std::move(cookie));
  const bool throttled = cookie.error().code == Code::too_often;
  constexpr Phrase wrong{"The email address or the password is wrong.", "E-Mail-Adresse oder Passwort ist falsch."};
  constexpr Phrase wait{"Too many attempts. Please wait a while, then try again.",
                        "Zu viele Versuche. Bitte warten Sie eine Weile und versuchen Sie es dann erneut."};
  body += page.notice(Tone::bad, throttled ? wait : wrong);
  body += page.details(cookie.error().message);
  auto response = show_form(page, std::move(body), throttled ? 429 : 403);
  response.headers.append_range(headers_for(cookie.error()));
  return response;
}

HttpResponse refuse_support(const Page& page, const Session& session) {
  auto body = page.paragraph(
      {R"(You are here as the support account <b>{}</b>, which has no rights of its own. )"
       R"(<a href="{}" target="_blank">Switch to a user</a>, then load this page again.)",
       R"(Sie sind mit dem Support-Konto <b>{}</b> hier, das keine eigenen Rechte hat. )"
       R"(<a href="{}" target="_blank">Wechseln Sie zu einem Benutzer</a> und laden Sie diese Seite dann neu.)"},
      session.support, support_page);
  body += page.details(page.context.audit.refuse(
      {.door = Door::console,
       .reason = "support",
       .message = "a support account must switch to a user first",
       .actor = {.name = session.support, .support = session.support, .address = page.step.request.client_address},
       .counted = true}));
  return page.show({"Switch to a user first", "Zuerst zu einem Benutzer wechseln"}, body, 403);
}

}  // namespace

Html email_field(const Page& page, std::string_view autocomplete) {
  // Not type="email", which refuses some addresses that exist.
  return html(R"(<label class="field">{}<input name="email" value="{}" inputmode="email" autocomplete="{}" )"
              R"(autocapitalize="none" spellcheck="false" required autofocus></label>)",
              page.say({"Email address", "E-Mail-Adresse"}), page.input("email"), autocomplete);
}

Html console_link(const Page& page) {
  return html(R"(<p><a class="button" href="{}">{}</a></p>)", console_page,
              page.say({"Open the console", "Konsole öffnen"}));
}

Html sign_out_button(const Page& page, const Phrase& label) {
  return html(
      R"(<form method="post" action="{}"><button class="link" name="intent" value="sign_out">{}</button></form>)",
      page.address(), page.say(label));
}

std::expected<SignedIn, HttpResponse> require_user(const Page& page, const Html& introduction) {
  const HttpRequest& request = page.step.request;
  if (page.intends("sign_in")) return std::unexpected(try_password(page, introduction));
  if (page.intends("sign_out")) return std::unexpected(see_other(page.address(), sign_out(page.context, request)));
  const auto session = current_session(page.context, request);
  if (!session) return std::unexpected(show_form(page, introduction));
  const auto user = Table<User>(page.context.store).cached(session->user_id);
  if (!user) return std::unexpected(refuse_support(page, *session));
  return SignedIn{user->id, {.name = user->email, .support = session->support, .address = request.client_address}};
}

StepOutcome serve_sign_in(const Page& page) {
  auto user = require_user(page, {});
  if (!user) return std::move(user).error();
  auto body =
      page.paragraph({"You are signed in as <b>{}</b>.", "Sie sind als <b>{}</b> angemeldet."}, user->actor.name);
  body += console_link(page);
  return page.show({"Signed in", "Angemeldet"}, body += sign_out_button(page, {"Sign out", "Abmelden"}));
}

}  // namespace portico::pages
