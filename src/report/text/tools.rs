//! What `lint`, `test`, `new` and `edit` report.

use super::diagnostic::problems;
use super::played::played;
use super::printer::{Printer, Tint};
use crate::files::stem;
use crate::report::words::count;
use crate::spelling::quoted;
use crate::tools::{Editing, Lint, Started, TestReport};

pub(super) fn lint(out: &mut Printer, lint: &Lint) {
    let name = &lint.ruleset;
    if lint.unfinished > 0 {
        let lines = count(lint.unfinished, "line");
        out.tinted(Tint::Notice, &format!("{lines} had too many cases to try them all"));
    }
    if lint.gave_up {
        out.tinted(Tint::Notice, "this took too long, so some actions were not tried");
    }
    if lint.problems.is_empty() {
        let explored = count(lint.explored, "line");
        let verdict = format!("{name}: no problems, after trying the rolls of {explored}");
        return out.tinted(Tint::Good, &verdict);
    }
    problems(out, &lint.problems);
    out.gap();
    out.tinted(Tint::Bad, &format!("{name}: {}", count(lint.problems.len(), "problem")));
}

pub(super) fn tests(out: &mut Printer, report: &TestReport) {
    let verdict = if report.of_base { "changed: " } else { "failed: " };
    for run in report.failed() {
        out.parts(&[(Tint::Bad, verdict), (Tint::Bold, &run.name)]);
        if report.of_base {
            run.failures.iter().for_each(|failure| out.tinted(Tint::Dim, &format!("  {failure}")));
            continue;
        }
        run.played.iter().for_each(|it| played(out, it));
        run.failures.iter().for_each(|failure| out.diagnostic(failure, true));
        out.gap();
    }
    let (name, failed, all) =
        (&report.ruleset, report.failed().count(), count(report.runs.len(), "test"));
    let summary = match (report.of_base, failed) {
        (true, _) => format!("{name} changes {failed} of its base's {all}"),
        (false, 0) => format!("{name}: {all} passed"),
        (false, _) => format!("{name}: {failed} of {all} failed"),
    };
    out.tinted(if report.passed() { Tint::Good } else { Tint::Bad }, &summary);
    if report.abandoned > 0 {
        let more = count(report.abandoned, "more test");
        out.line(&format!("{more} not run, after a limit on time, memory or failures was reached"));
    }
}

pub(super) fn editing(out: &mut Printer, editing: &Editing, file: &str) {
    if let Some(rules) = &editing.new_rules {
        let name = stem(rules);
        let now = if editing.joins_stack { "switched on" } else { "now playing" };
        out.line(&format!("{now} {name}, a house rule of your own"));
        if !editing.joins_stack {
            out.line(&format!("`houserule -r {}` starts a new game under it", quoted(&name)));
        }
    }
    let what = if editing.is_copy { "your copy is" } else { "it is in" };
    out.line(&format!("{what} {file}; each save reloads"));
}

pub(super) fn started(out: &mut Printer, started: &Started, files: usize) {
    let (folder, ruleset) = (started.folder.display().to_string(), &started.ruleset);
    out.line(&format!("wrote {} in {folder}. Try this next:", count(files, "file")));
    let word = quoted(&folder);
    out.line(&format!("  cd {word}"));
    out.line(&format!("  houserule -r {ruleset} test"));
    out.line(&format!("  houserule -r {ruleset}"));
    if let Some(example) = &started.example {
        out.line(&format!("At the prompt, type `{example}`."));
    }
    let file = started.first_edit.display();
    out.line(&format!("Leave it open while you edit {file}: each save reloads."));
    let sign = if started.is_house_rule { "+" } else { "" };
    out.line(&format!("For a game that is already open, type `ruleset {sign}{word}` there."));
}
