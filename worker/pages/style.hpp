#pragma once

#include "worker/pages/html.hpp"

namespace portico::pages {

inline constexpr Markup style = R"css(
:root {
  color-scheme: light dark;
  --page: #f3f4f6; --card: #fff; --text: #17202b; --quiet: #566170; --line: #d9dde3; --edge: #7d8794;
  --accent: #1d4f91; --on-accent: #fff;
  --good: #14622f; --good-back: #e2f4e7; --warn: #6f4700; --warn-back: #fdf2d6; --bad: #9c1c1c; --bad-back: #fde8e8;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #11151b; --card: #1b212a; --text: #e8ecf1; --quiet: #a3adba; --line: #333c49; --edge: #707c8c;
    --accent: #8db8f5; --on-accent: #0d1b2e;
    --good: #93dfaa; --good-back: #17351f; --warn: #f3d085; --warn-back: #3a2e11; --bad: #f8abab; --bad-back: #431b1b;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 31rem; margin: 0 auto; padding: clamp(1rem, 6vh, 4rem) 1rem 2rem; overflow-wrap: anywhere;
  background: var(--page); color: var(--text); font: 1rem/1.5 system-ui, sans-serif;
}
header, footer { display: flex; align-items: center; gap: .5rem; padding: 0 .25rem; }
header { margin-bottom: 1rem; font-weight: 600; }
header svg { flex: none; color: var(--accent); }
footer { justify-content: space-between; margin-top: .5rem; color: var(--quiet); font-size: .875rem; }
footer a { padding: .75rem 0; }
main { padding: clamp(1.25rem, 5vw, 2rem); border: 1px solid var(--line); border-radius: .75rem; background: var(--card); }
main > :last-child { margin-bottom: 0; }
h1 { margin: 0 0 .75rem; font-size: 1.5rem; line-height: 1.25; }
p { margin: 0 0 1rem; }
a, summary, .link { color: var(--accent); cursor: pointer; }
small, .quiet { color: var(--quiet); font-size: .875rem; }
small { display: block; }
code { font: .875em ui-monospace, monospace; }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }
.field { display: block; margin-bottom: 1rem; font-weight: 600; }
.field input {
  display: block; width: 100%; margin-top: .25rem; padding: .625rem .75rem; border: 1px solid var(--edge);
  border-radius: .5rem; background: var(--card); color: inherit; font: inherit; font-weight: 400;
}
.field small { margin-top: .25rem; font-weight: 400; }
.field .code, p.code { font: 600 1.5rem ui-monospace, monospace; letter-spacing: .1em; text-align: center; text-transform: uppercase; }
button, .button {
  display: block; width: 100%; padding: .75rem 1rem; border: 1px solid var(--accent); border-radius: .5rem; cursor: pointer;
  background: var(--accent); color: var(--on-accent); font: inherit; font-weight: 600; text-align: center; text-decoration: none;
}
button.second { border-color: var(--edge); background: none; color: inherit; }
button.link { width: auto; margin: .5rem auto -.5rem; border: 0; background: none; color: var(--accent); font-weight: 400; text-decoration: underline; }
.buttons { display: flex; gap: .75rem; margin-top: 1.25rem; }
form + p, form + form { margin-top: 1rem; }
.notice { padding: .75rem 1rem; border-radius: .5rem; font-size: .9375rem; }
.badge { padding: .125rem .5rem; border-radius: 1rem; font-size: .8125rem; font-weight: 600; white-space: nowrap; }
.good { background: var(--good-back); color: var(--good); }
.warn { background: var(--warn-back); color: var(--warn); }
.bad { background: var(--bad-back); color: var(--bad); }
dl { margin: 0 0 1rem; border-bottom: 1px solid var(--line); }
dt { padding-top: .625rem; border-top: 1px solid var(--line); }
dt, legend { color: var(--quiet); font-size: .875rem; }
dd { margin: 0 0 .625rem; }
ul { margin: 0; padding-left: 1.25rem; }
summary { padding: .25rem 0; font-size: .875rem; }
fieldset { min-width: 0; margin: 0 0 1rem; padding: 0; border: 0; }
legend { padding: 0; }
.choice { display: block; margin-top: .5rem; padding: .625rem .75rem; border: 1px solid var(--line); border-radius: .5rem; cursor: pointer; }
label.choice { display: flex; align-items: center; gap: .75rem; }
a.choice { text-decoration: none; }
.choice:hover, .choice:has(:checked) { border-color: var(--accent); }
.choice input { flex: none; width: 1.25rem; height: 1.25rem; margin: 0; accent-color: var(--accent); }
)css";

}  // namespace portico::pages
