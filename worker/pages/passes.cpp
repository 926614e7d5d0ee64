// The pages behind links that work once. Opening one uses nothing up, because mail scanners open links too.
#include <utility>

#include "shared/store/table.hpp"
#include "worker/identity/pass.hpp"
#include "worker/identity/session.hpp"
#include "worker/identity/user.hpp"
#include "worker/pages/sign_in.hpp"

namespace portico::pages {
namespace {

HttpResponse show_dead_link(const Page& page, std::string_view message = "") {
  auto body = page.paragraph({"It has expired or was already used. Ask whoever sent it for a new one.",
                              "Er ist abgelaufen oder wurde schon benutzt. Bitten Sie den Absender um einen neuen."});
  if (!message.empty()) body += page.details(message);
  return page.show({"This link no longer works", "Dieser Link gilt nicht mehr"}, body, 403);
}

HttpResponse show_password_form(const Page& page, const Html& problem = {}, int status = 200) {
  const auto pass = find_pass(page.context.store, page.parameter("token"));
  const auto user = pass ? Table<User>(page.context.store).cached(pass->user_id) : nullptr;
  if (!user || !user->active) return show_dead_link(page);
  // The address is a field so that a password manager stores the password under it.
  const auto fields = html(
      R"(<label class="field">{}<input value="{}" autocomplete="username" readonly></label>)"
      R"(<label class="field">{}<input name="password" type="password" autocomplete="new-password" minlength="{}" )"
      R"(required autofocus><small>{}</small></label>)",
      page.say({"Email address", "E-Mail-Adresse"}), user->email, page.say({"New password", "Neues Passwort"}),
      concat(shortest_password),
      page.say({"At least {} characters. A few unrelated words work well.",
                "Mindestens {} Zeichen. Gut eignen sich einige zufällige Wörter."},
               concat(shortest_password)));
  const auto form = page.form_for("set_password", fields, {"Save and sign in", "Speichern und anmelden"});
  return page.show({"Choose your password", "Passwort festlegen"}, html("{}{}", problem, form), status);
}

HttpResponse show_switch_form(const Page& page, const Session& session, const Html& problem = {}, int status = 200) {
  auto body =
      page.paragraph({"You are here as <b>{}</b>. The log records what you do under both your name and the user’s.",
                      "Sie sind als <b>{}</b> hier. Das Protokoll nennt bei allem Sie und den Benutzer."},
                     session.support);
  if (const auto user = Table<User>(page.context.store).cached(session.user_id)) {
    body += page.notice(Tone::good, {"You now act as <b>{}</b>.", "Sie handeln jetzt als <b>{}</b>."}, user->email);
    body += console_link(page);
  }
  body += problem;
  body += page.form_for("switch", email_field(page, "off"), {"Act as this user", "Als dieser Benutzer handeln"});
  body += sign_out_button(page, {"End support access", "Support-Zugang beenden"});
  return page.show({"Switch to a user", "Zu einem Benutzer wechseln"}, body, status);
}

HttpResponse serve_ticket(const Page& page) {
  if (page.intends("enter")) {
    auto cookie = enter_with_ticket(page.context, page.step.request, page.parameter("token"));
    if (!cookie) return show_dead_link(page, cookie.error().message);
    return see_other(std::string(support_page), *std::move(cookie));
  }
  const auto pass = find_pass(page.context.store, page.parameter("token"));
  if (!pass || pass->support.empty()) return show_dead_link(page);
  auto body = page.paragraph({"This ticket lets <b>{}</b> in once. The visit is logged.",
                              "Dieses Ticket lässt <b>{}</b> einmal ein. Der Besuch wird protokolliert."},
                             pass->support);
  return page.show({"Support access", "Support-Zugang"}, body += page.form_for("enter", {}, {"Enter", "Eintreten"}));
}

}  // namespace

StepOutcome serve_password(const Page& page) {
  if (!page.intends("set_password")) return show_password_form(page);
  auto cookie = set_password(page.context, page.step.request, page.parameter("token"), page.input("password"));
  if (cookie) return see_other(std::string(sign_in_path), *std::move(cookie));
  if (cookie.error().code != Code::invalid) return show_dead_link(page, cookie.error().message);
  const auto problem = page.notice(
      Tone::bad, {"The password must have {} to {} characters.", "Das Passwort muss {} bis {} Zeichen haben."},
      concat(shortest_password), concat(longest_password));
  return show_password_form(page, problem, 400);
}

StepOutcome serve_support(const Page& page) {
  const HttpRequest& request = page.step.request;
  if (page.intends("sign_out")) return see_other(std::string(sign_in_path), sign_out(page.context, request));
  const auto session = current_session(page.context, request);
  if (!page.parameter("token").empty() || !session || session->support.empty()) return serve_ticket(page);
  if (!page.intends("switch")) return show_switch_form(page, *session);
  const auto switched = switch_user(page.context, request, page.input("email"));
  if (switched) return see_other(page.address());
  const auto problem =
      page.notice(Tone::bad, {"No active user has this address.", "Kein aktiver Benutzer hat diese Adresse."});
  return show_switch_form(page, *session, problem, 400);
}

}  // namespace portico::pages
