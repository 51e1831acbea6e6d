//! What `lint`, `test`, `new` and `edit` report.

use miette::Severity;

use super::printer::{Printer, Tint, count};
use crate::files::stem;
use crate::spelling::quoted;
use crate::tools::{Editing, Lint, Started, TestReport};

impl Printer {
    pub(crate) fn lint(&mut self, lint: &Lint) {
        let name = &lint.ruleset;
        if lint.unfinished > 0 {
            self.tinted(
                Tint::Notice,
                &format!("{} had too many cases to try them all", count(lint.unfinished, "line")),
            );
        }
        if lint.gave_up {
            self.tinted(Tint::Notice, "this took too long, so some actions were not tried");
        }
        if lint.problems.is_empty() {
            let explored = count(lint.explored, "line");
            return self.tinted(
                Tint::Good,
                &format!("{name}: no problems, after trying the rolls of {explored}"),
            );
        }
        self.problems(&lint.problems);
        self.gap();
        self.tinted(Tint::Bad, &format!("{name}: {}", count(lint.problems.len(), "problem")));
    }

    pub(super) fn tests(&mut self, report: &TestReport) {
        let verdict = if report.of_base { "changed: " } else { "failed: " };
        for run in report.failed() {
            self.parts(&[(Tint::Bad, verdict), (Tint::Bold, &run.name)]);
            if report.of_base {
                run.failures
                    .iter()
                    .for_each(|failure| self.tinted(Tint::Dim, &format!("  {failure}")));
                continue;
            }
            run.played.iter().for_each(|played| self.played(played));
            run.failures.iter().for_each(|failure| self.draw(failure, Severity::Error));
            self.gap();
        }
        let (name, failed, all) =
            (&report.ruleset, report.failed().count(), count(report.runs.len(), "test"));
        let summary = match (report.of_base, failed) {
            (true, _) => format!("{name} changes {failed} of its base's {all}"),
            (false, 0) => format!("{name}: {all} passed"),
            (false, _) => format!("{name}: {failed} of {all} failed"),
        };
        self.tinted(if report.passed() { Tint::Good } else { Tint::Bad }, &summary);
        if report.abandoned > 0 {
            self.line(&format!(
                "{} not run, after a limit on time, memory or failures was reached",
                count(report.abandoned, "more test")
            ));
        }
    }

    pub(super) fn editing(&mut self, editing: &Editing, file: &str) {
        if let Some(rules) = &editing.new_rules {
            let name = stem(rules);
            self.line(&format!("now playing {name}, a house rule of your own"));
            self.line(&format!("`houserule -r {}` starts a new game under it", quoted(&name)));
        }
        let what = if editing.is_copy { "your copy is" } else { "it is in" };
        self.line(&format!("{what} {file}; each save reloads"));
    }

    pub(crate) fn started(&mut self, started: &Started, files: usize) {
        let (folder, ruleset) = (started.folder.display().to_string(), &started.ruleset);
        self.line(&format!("wrote {} in {folder}. Try this next:", count(files, "file")));
        self.line(&format!("  cd {}", quoted(&folder)));
        self.line(&format!("  houserule -r {ruleset} test"));
        self.line(&format!("  houserule -r {ruleset}"));
        if let Some(example) = &started.example {
            self.line(&format!("At the prompt, type `{example}`."));
        }
        self.line(&format!(
            "Leave it open while you edit {}: each save reloads.",
            started.first_edit.display()
        ));
        self.line(&format!(
            "For a game that is already open, type `ruleset {}` there.",
            quoted(&folder)
        ));
    }
}
